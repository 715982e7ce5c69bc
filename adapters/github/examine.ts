// Examines the token, and what it can see.

import { z } from 'zod';
import type { GitHubConfig } from '../../src/contracts/github.ts';
import { type Observation, observed } from '../../src/contracts/symptom.ts';
import { messageOf } from '../../src/contracts/text.ts';
import { Api } from './api.ts';
import { Limited, statusOf } from './errors.ts';

export async function examine(config: GitHubConfig): Promise<Observation[]> {
  const api = new Api(config);

  const account = await api.self().then(
    (login) => observed('ok', 'signedIn', login),
    (error) => failure(error, { 401: observed('fail', 'githubToken') }),
  );
  if (account.level === 'fail') return [account];

  const repos = config.repos.map((repo) => {
    const hidden = observed('fail', 'githubRepo', repo);
    return api.get(`/repos/${repo}`, z.unknown()).then(
      () => observed('ok', 'githubReachable', repo),
      (error) => failure(error, { 403: hidden, 404: hidden }),
    );
  });
  return [account, ...(await Promise.all(repos))];
}

function failure(error: unknown, byStatus: Record<number, Observation>): Observation {
  const status = statusOf(error) ?? 0;
  const answered = error instanceof Limited || (status > 0 && status !== 404);
  return byStatus[status] ?? observed('fail', answered ? 'refused' : 'unreachable', messageOf(error));
}
