// GitHub's tools for experts. They need no adapter to be listening.

import type { GitHubConfig } from '../../../src/contracts/github.ts';
import type { Tool } from '../../../src/contracts/tool.ts';
import { Api } from '../api.ts';
import { explain } from '../errors.ts';
import { listIssuesTool } from './list-issues.ts';
import { openPrTool } from './open-pr.ts';
import { type Paging, readIssueTool } from './read-issue.ts';
import { repoChooser } from './repos.ts';
import { reviewTool } from './review.ts';

export function githubTools(config: GitHubConfig, page: Paging): Tool[] {
  const api = new Api(config);
  const choose = repoChooser(config.repos);

  const tools: Tool[] = [
    listIssuesTool(api, choose),
    readIssueTool(api, choose, page),
    openPrTool(api, choose),
    reviewTool(api, choose),
  ];

  return tools.map(({ action, run, readBack, ...tool }) => ({
    ...tool,
    action: action && explained(action),
    run: explained(run),
    readBack: readBack && explained(readBack),
  }));
}

/** Gives GitHub's errors their cause and fix. */
function explained<Args extends unknown[], Result>(work: (...args: Args) => Result | Promise<Result>) {
  return async (...args: Args): Promise<Result> => {
    try {
      return await work(...args);
    } catch (error) {
      throw new Error(explain(error), { cause: error });
    }
  };
}
