// What a task can work on besides its attachments: a git repository, or a plain folder.

import type { z } from 'zod';
import { argv, list, section, text } from './fields.ts';

export const repoSettings = section({
  /** A checkout, a bare repository, a git URL or a plain folder. */
  path: text,
  experts: list(text).default(['coder', 'gatherer', 'reviewer']),
  remote: text.default('origin'),
  branch: text.optional(),
  checks: list(section({ run: argv })).optional(),
  github: text.regex(/^[\w.-]+\/[\w.-]+$/, 'expected OWNER/NAME').optional(),
});

export type RepoSettings = z.infer<typeof repoSettings>;

export interface Repo extends RepoSettings {
  name: string;
}

export interface CloneSource {
  kind: 'clone';
  name: string;
  /** What is cloned. */
  path: string;
  /** Where pushes go, if anywhere. It may hold a credential, and never enters the workspace. */
  remote?: string;
  /** As it is stored: a credential was taken out of those two, and each run reads it anew. */
  lacksCredential?: boolean;
  /** `local`: the commit that the checkout is at. `latest`: the remote's, where that is further on. */
  from: 'local' | 'latest';
  base: string;
  /** The task's own. */
  branch: string;
  /** The task has lost an earlier clone, which may have pushed to that branch. */
  resumes?: boolean;
  checks?: Repo['checks'];
  github?: string;
}

/** What a task's workspace is. It is settled at the first run, and stays. */
export type Source =
  | { kind: 'empty' }
  /** A `shared` folder is the workspace itself, for one task at a time. */
  | { kind: 'copy' | 'shared'; path: string }
  | CloneSource;
