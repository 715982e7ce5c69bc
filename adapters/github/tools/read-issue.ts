import { z } from 'zod';
import { defineTool } from '../../../src/contracts/tool.ts';
import type { Api } from '../api.ts';
import { statusOf } from '../errors.ts';
import { chatOf, type Place } from '../names.ts';
import {
  type ChangedFile,
  changedFile,
  comment,
  issue,
  type Pull,
  pull,
  review,
  reviewComment,
} from '../shapes.ts';
import { quoted, summaryOf, WARNING } from './material.ts';
import { type ChooseRepo, numberInput, repoInput } from './repos.ts';

/** Gives the part of a long text that begins at an offset, and says how to read on. */
export type Paging = (text: string, offset: number) => string;

const MOST_CHARACTERS = 2_000_000;

export function readIssueTool(api: Api, choose: ChooseRepo, page: Paging) {
  // Reading on needs no second download, and finds the text as it was.
  let latest: { chat: string; text: string } | undefined;

  return defineTool({
    name: 'github_read_issue',
    description:
      'Reads a GitHub issue or pull request with its comments, and for a pull request its branches, reviews and diff.',
    effect: 'read',
    input: z.object({
      repo: repoInput,
      number: numberInput,
      offset: z.number().int().min(0).default(0).describe('The character to start from'),
    }),

    async run({ repo, number, offset }, caller) {
      const place = { repo: choose(repo, caller), number };
      const chat = chatOf(place);

      if (offset === 0 || latest?.chat !== chat)
        latest = { chat, text: await joined(sectionsOf(api, place)) };
      return `${WARNING}\n${page(latest.text, offset)}`;
    },
  });
}

async function joined(sections: AsyncIterable<string>): Promise<string> {
  let text = '';

  for await (const section of sections) {
    if (text.length > MOST_CHARACTERS)
      return `${text}[The rest is too long to read here. Bring the branch in with git_fetch.]`;
    text += `${section}\n\n`;
  }
  return text.trimEnd();
}

async function* sectionsOf(api: Api, place: Place): AsyncGenerator<string> {
  const { repo, number } = place;
  const asIssue = `/repos/${repo}/issues/${number}`;
  const asPull = `/repos/${repo}/pulls/${number}`;

  const request = await api.get(asPull, pull).catch((error) => {
    if (statusOf(error) !== 404) throw error;
  });
  const opening = request ?? (await api.get(asIssue, issue));

  yield `${summaryOf(opening, request !== undefined)}\n${opening.html_url}`;
  if (request) yield branchesOf(request);
  yield quoted(opening, 'opened it', opening.created_at);

  for await (const each of api.each(`${asIssue}/comments`, comment))
    yield quoted(each, 'commented', each.created_at);
  if (!request) return;

  for await (const each of api.each(`${asPull}/reviews`, review)) {
    if (each.submitted_at) yield quoted(each, `reviewed (${each.state})`, each.submitted_at);
  }
  for await (const each of api.each(`${asPull}/comments`, reviewComment)) {
    const where = `${JSON.stringify(each.path)}${each.line ? ` line ${each.line}` : ''}`;
    yield quoted(each, `${each.in_reply_to_id ? 'replied' : 'commented'} on ${where}`, each.created_at);
  }

  // GitHub refuses the diff as a whole once it has 300 files or 20,000 lines.
  for await (const file of api.each(`${asPull}/files`, changedFile)) yield diffOf(file);
}

function branchesOf({ number, head, base, draft, merged }: Pull): string {
  return [
    `Head: ${head.ref} of ${head.repo?.full_name ?? 'a deleted fork'}, commit ${head.sha}, ref pull/${number}/head`,
    `Base: ${base.ref}${draft ? '. It is a draft' : ''}${merged ? '. It has been merged' : ''}`,
  ].join('\n');
}

function diffOf({ filename, previous_filename, status, additions, deletions, patch }: ChangedFile): string {
  const names = [previous_filename, filename].filter(Boolean).map((name) => JSON.stringify(name));
  const heading = `File ${names.join(' → ')} (${status}, +${additions} -${deletions})`;
  return `${heading}\n${patch || '[No diff: it is binary, unchanged or too large]'}`;
}
