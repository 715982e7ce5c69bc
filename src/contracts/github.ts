// The `github` section of the configuration.

import { z } from 'zod';
import { amount, choice, section, text, url } from './fields.ts';

const repository = text
  .regex(/^[\w-]+\/(?!\.\.?$)[\w.-]+$/, 'expected OWNER/NAME, such as acme/widgets')
  .toLowerCase();

/** A variable holds its list on one line. */
const repositories = z.preprocess(
  (value) => (typeof value === 'string' ? value.split(/[\s,]+/).filter(Boolean) : value),
  z.array(repository, 'expected the repositories to work in, such as [acme/widgets]').min(1, 'is empty'),
);

export const github = section({
  token: text,
  repos: repositories,
  apiUrl: url.default('https://api.github.com'),
  /** With `off`, experts have the tools and nothing listens. */
  mode: choice(['polling', 'webhook', 'off']).default('polling'),
  webhookSecret: text.optional(),
  pollSeconds: amount.positive('must be above 0').max(86_400, 'is at most 86400').optional(),
}).refine(
  (app) => app.mode !== 'webhook' || app.webhookSecret,
  'mode: webhook needs webhookSecret, or anyone could post events',
);

export type GitHubConfig = z.infer<typeof github>;

/** A pack may name these where GitHub is not configured. */
export const GITHUB_TOOLS = ['github_list_issues', 'github_read_issue', 'github_open_pr', 'github_review'];

/** A `PLATFORM:ID` as adapters report it. GitHub alone ignores letter case in its names. */
export function canonical(subject: string): string {
  return subject.startsWith('github:') ? subject.toLowerCase() : subject;
}
