// A clone has no remote and no credential. These tools have the host fetch and push for it.

import { z } from 'zod';
import type { Redact } from '../config/secrets.ts';
import { clip } from '../contracts/text.ts';
import { defineTool, type Tool } from '../contracts/tool.ts';
import { WORDS } from '../outbox/wording.ts';
import { addedLines } from '../review/changes.ts';
import { withoutKeys } from '../review/secrets.ts';
import type { Clone } from './clone.ts';

const SHORT_HASH = 10;

const branchName = z
  .string()
  .trim()
  .regex(/^(?!refs\/|HEAD$|.*\.\.)[\p{L}\p{N}_][\p{L}\p{N}_./@+-]*$/u, 'expected the name of a branch');

export function gitTools(clone: Clone, redact: Redact): Tool[] {
  return clone.source.remote ? [fetchTool(clone), pushTool(clone, redact)] : [];
}

function fetchTool(clone: Clone): Tool {
  return defineTool({
    name: 'git_fetch',
    description: 'Bring a branch of the remote, or a pull request, into the clone as origin/NAME.',
    effect: 'workspace',
    input: z.strictObject({ name: branchName.describe('A branch, or pull/NUMBER/head') }),

    async run({ name }) {
      const commit = await clone.mirror.fetch(
        /^pull\/\d+\/head$/.test(name) ? `refs/${name}` : `refs/heads/${name}`,
      );
      if (!commit) throw new Error(`The remote has no ${name}.`);

      await clone.bringIn(commit, name);
      return `origin/${name} is at ${short(commit)}.`;
    },
  });
}

function pushTool(clone: Clone, redact: Redact): Tool {
  const { mirror, source } = clone;

  /** The commit that each call showed its approver. That one is pushed, whatever the clone has become. */
  const shown = new Map<string, string>();

  /** Puts the task's commits on top of the branch as the remote now has it, and gives the span that it lacks. */
  async function catchUp(branch: string, message: string): Promise<{ from: string; head: string }> {
    const head = await clone.commit(message);
    const tip = await mirror.fetch(`refs/heads/${branch}`);

    // What the task pushed to its own branch is replaced. What someone else added there is kept.
    if (!tip || (branch === source.branch && (await mirror.hasPushed(tip))))
      return { from: await mirror.lastPublished(head), head };

    if (await mirror.isAncestor(head, tip)) throw new Error(`${branch} already has all of these commits.`);
    await clone.bringIn(tip, branch);
    if (branch === source.base) await mirror.markBase(tip);
    if (await mirror.isAncestor(tip, head)) return { from: tip, head };

    if (await clone.rebase(tip)) return { from: tip, head: await clone.commit(message) };
    throw new Error(
      `${branch} has moved on, and conflicts. Merge origin/${branch}, resolve it, and push again.`,
    );
  }

  return defineTool({
    name: 'git_push',
    description:
      `Commit all changes and push them. Your own branch, ${source.branch}, is pushed at once. For any other, such as ` +
      `${source.base} to publish, the gateway gets approval first, so do not ask for it yourself.`,
    effect: 'outside',
    input: z.strictObject({
      branch: branchName.default(source.branch),
      message: z.string().trim().min(1).describe('The commit message for whatever is not yet committed'),
    }),
    isAllowed: ({ branch }) => branch === source.branch,

    async action({ branch, message }, { callKey, language }) {
      const { from, head } = await catchUp(branch, message);
      const hasNoWork = branch === source.branch && head === (await mirror.forkOf(head));
      if (from === head || hasNoWork) throw new Error('There is nothing to push: no file was changed.');

      const added = addedLines((await mirror.patches(from, head)).toString());
      if (withoutKeys(redact(added)) !== added)
        throw new Error(
          'A commit holds what looks like a secret. Take it out of the history, and push again.',
        );

      const commits = await mirror.git('log', `--abbrev=${SHORT_HASH}`, '--format=%h %s', `${from}..${head}`);
      const files = await mirror.git('diff', '--stat=80', '--no-color', from, head);

      shown.set(callKey, head);
      return {
        line: `push ${short(head)} to ${branch} of ${source.name}`,
        gist: WORDS[language].repo.willPush(short(head), branch, source.name, branch === source.base),
        detail: clip(`${commits}\n${files}`, 20_000),
      };
    },

    async run({ branch }, { callKey }) {
      const commit = shown.get(callKey);
      if (!commit) throw new Error('This push was never put up for approval.');

      await mirror.push(commit, branch);
      return `Pushed ${short(commit)} to ${branch} of ${source.name}.`;
    },

    async readBack({ branch }, { callKey }) {
      const tip = await mirror.fetch(`refs/heads/${branch}`);
      if (!tip || !(await mirror.isAncestor(shown.get(callKey) ?? '', tip)))
        throw new Error(`${branch} on the remote does not have the commit.`);
      return `${branch} on the remote is at ${short(tip)}.`;
    },
  });
}

function short(commit: string): string {
  return commit.slice(0, SHORT_HASH);
}
