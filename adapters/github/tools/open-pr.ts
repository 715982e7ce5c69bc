import { z } from 'zod';
import { type Caller, defineTool } from '../../../src/contracts/tool.ts';
import type { Api } from '../api.ts';
import { explain, statusOf } from '../errors.ts';
import { renderProse, renderTitle } from '../render.ts';
import { type Pull, pull, repository } from '../shapes.ts';
import { type ChooseRepo, repoInput } from './repos.ts';

const GIST = {
  zh: (repo: string) => `将在 ${repo} 创建一个 PR，不会合并。`,
  en: (repo: string) => `This opens a pull request in ${repo}, and merges nothing.`,
};

const branch = z.string().regex(/^[^\s:]+$/, 'expected the name of a branch');

const input = z.object({
  repo: repoInput,
  title: z.string().trim().min(1).max(240).regex(/^.*$/, 'expected one line'),
  body: z.string().max(50_000).default('').describe('Markdown. It cannot mention anyone or close an issue'),
  head: branch.optional().describe("The branch with the changes. By default, the task's own"),
  base: branch.optional().describe('The branch to merge into. By default, the one that the task began from'),
  draft: z.boolean().default(false),
});
type Input = z.infer<typeof input>;

interface Target {
  repo: string;
  head: string;
  base: string;
}

export function openPrTool(api: Api, choose: ChooseRepo) {
  async function targetOf(given: Input, caller: Caller): Promise<Target> {
    const repo = choose(given.repo, caller);
    const clone = (caller.repo?.github?.toLowerCase() ?? repo) === repo ? caller.repo : undefined;

    const head = given.head ?? clone?.branch;
    if (!head) throw new Error(`Give head: this task has no branch of its own in ${repo}.`);

    const base = given.base ?? clone?.base ?? (await api.get(`/repos/${repo}`, repository)).default_branch;
    return { repo, head, base };
  }

  /** The open one for this head. One branch may have several, and then the one into this base. */
  async function find({ repo, head, base }: Target): Promise<Pull | undefined> {
    const [owner] = repo.split('/');
    const open = await api.all(`/repos/${repo}/pulls`, pull, { state: 'open', head: `${owner}:${head}` });
    const ours = open.filter((each) => each.head.ref === head);
    return ours.find((each) => each.base.ref === base) ?? ours[0];
  }

  return defineTool({
    name: 'github_open_pr',
    description:
      'Opens a pull request on GitHub. Push the branch with git_push first. If the branch has one open, that is returned.',
    effect: 'outside',
    input,

    async action(given, caller) {
      const { repo, head, base } = await targetOf(given, caller);
      return {
        line: `open a ${given.draft ? 'draft ' : ''}pull request in ${repo} from ${head} into ${base}`,
        gist: GIST[caller.language](repo),
        detail: `${given.title}\n\n${given.body}`.trim(),
      };
    },

    async run(given, caller) {
      const target = await targetOf(given, caller);
      const existing = await find(target);
      if (existing) return `Nothing new was opened, since ${describe(existing)}`;

      const { repo, head, base } = target;
      const data = {
        title: renderTitle(given.title),
        body: renderProse(given.body),
        head,
        base,
        draft: given.draft,
      };
      caller.signal.throwIfAborted();

      const opened = await api.write('POST', `/repos/${repo}/pulls`, data, pull).catch(async (error) => {
        // It may have been opened all the same, and only the answer lost.
        const found = await find(target).catch(() => undefined);
        if (found) return found;

        if (statusOf(error) !== 422) throw error;
        throw new Error(
          `${explain(error)} Check that ${head} is pushed, with git_push, and has commits that ${base} lacks.`,
        );
      });
      return `Opened: ${describe(opened)}`;
    },

    async readBack(given, caller) {
      const target = await targetOf(given, caller);
      const found = await find(target);

      if (!found) throw new Error(`${target.repo} has no open pull request from ${target.head}.`);
      return describe(found);
    },
  });
}

function describe({ number, head, base, html_url }: Pull): string {
  return `pull request ${number} is open, from ${head.ref} (commit ${head.sha.slice(0, 7)}) into ${base.ref}: ${html_url}`;
}
