import { z } from 'zod';
import { defineTool } from '../../../src/contracts/tool.ts';
import { type Api, timestamp } from '../api.ts';
import { issue } from '../shapes.ts';
import { summaryOf, WARNING } from './material.ts';
import { type ChooseRepo, repoInput } from './repos.ts';

const LISTED = 50;

export function listIssuesTool(api: Api, choose: ChooseRepo) {
  return defineTool({
    name: 'github_list_issues',
    description: "Lists a GitHub repository's issues and pull requests, the most recently updated first.",
    effect: 'read',
    input: z.object({
      repo: repoInput,
      state: z.enum(['open', 'closed', 'all']).default('open'),
      labels: z.array(z.string()).default([]).describe('Only those that have all of these'),
      since: z.iso.date().optional().describe('Only those updated on or after this day, such as 2030-01-31'),
      page: z.number().int().positive().default(1),
    }),

    async run({ repo: given, state, labels, since, page }, caller) {
      const repo = choose(given, caller);
      const { items, hasNext } = await api.page(`/repos/${repo}/issues`, issue, {
        state,
        labels: labels.join(',') || undefined,
        since: since && timestamp(Date.parse(since)),
        sort: 'updated',
        per_page: LISTED,
        page,
      });
      if (items.length === 0) return `No issue or pull request of ${repo} matches.`;

      const lines = items.map((each) => `${summaryOf(each, Boolean(each.pull_request))} ${each.html_url}`);
      return [
        WARNING,
        ...lines,
        ...(hasNext ? [`[There are more; read on with page ${page + 1}]`] : []),
      ].join('\n');
    },
  });
}
