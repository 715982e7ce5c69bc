import { z } from 'zod';
import { type Caller, defineTool } from '../../../src/contracts/tool.ts';
import type { Api } from '../api.ts';
import { explain, statusOf } from '../errors.ts';
import { findMarked, marked } from '../marker.ts';
import { renderProse } from '../render.ts';
import { type Review, review } from '../shapes.ts';
import { type ChooseRepo, numberInput, repoInput } from './repos.ts';

const ACTS = { comment: 'comment on', approve: 'approve', request_changes: 'request changes to' };

const prose = z.string().trim().min(1).max(50_000);

const remark = z.object({
  path: z.string().min(1),
  line: numberInput.describe('A line of the file that the diff shows'),
  side: z.enum(['RIGHT', 'LEFT']).default('RIGHT').describe('LEFT for a line that was removed'),
  body: prose,
});

const input = z
  .object({
    repo: repoInput,
    number: numberInput,
    verdict: z.enum(['comment', 'approve', 'request_changes']).default('comment'),
    body: prose.describe('The summary, in Markdown'),
    comments: z.array(remark).max(50).default([]),
    commit: z
      .string()
      .regex(/^[\da-f]{40,64}$/, 'expected the whole hash')
      .optional()
      .describe('The head commit that you read'),
  })
  .refine(
    ({ verdict, commit }) => verdict !== 'approve' || commit,
    'approve needs commit, or it would cover whatever has been pushed since you read it',
  );
type Input = z.infer<typeof input>;

export function reviewTool(api: Api, choose: ChooseRepo) {
  const pathOf = ({ repo, number }: Input, caller: Caller) =>
    `/repos/${choose(repo, caller)}/pulls/${number}/reviews`;

  async function find(given: Input, caller: Caller): Promise<Review | undefined> {
    return findMarked(api.each(pathOf(given, caller), review), caller.callKey, await api.self());
  }

  function submit(given: Input, caller: Caller): Promise<Review> {
    const data = {
      event: given.verdict.toUpperCase(),
      body: marked(renderProse(given.body), caller.callKey),
      commit_id: given.commit,
      comments: given.comments.map((each) => ({ ...each, body: renderProse(each.body) })),
    };
    caller.signal.throwIfAborted();

    return api.write('POST', pathOf(given, caller), data, review).catch(async (error) => {
      // It may have been posted all the same, and only the answer lost.
      const found = await find(given, caller).catch(() => undefined);
      if (found) return found;

      if (statusOf(error) !== 422) throw error;
      throw new Error(
        `${explain(error)} Each comment must be on a line of the diff, and the bot's own pull request takes only the verdict comment.`,
      );
    });
  }

  return defineTool({
    name: 'github_review',
    description: 'Posts a review of a GitHub pull request: a summary, a verdict and comments on lines.',
    effect: 'outside',
    input,

    action({ repo, number, verdict, body, comments, commit }, caller) {
      const remarks = comments.map(
        ({ path, line, side, body }) => `${path}:${line}${side === 'LEFT' ? ' (removed)' : ''}\n${body}`,
      );
      return {
        line: `${ACTS[verdict]} pull request ${number} in ${choose(repo, caller)}${commit ? ` at ${commit}` : ''}`,
        detail: [body, ...remarks].join('\n\n'),
      };
    },

    async run(given, caller) {
      const posted = (await find(given, caller)) ?? (await submit(given, caller));
      return `Posted: ${describe(given, posted)}`;
    },

    async readBack(given, caller) {
      const found = await find(given, caller);

      if (!found?.submitted_at) throw new Error(`Pull request ${given.number} does not show the review.`);
      return describe(given, found);
    },
  });
}

function describe({ number }: Input, { state, html_url }: Review): string {
  return `pull request ${number} has the review (${state}): ${html_url}`;
}
