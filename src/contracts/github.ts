// The `github` section of the configuration.

import { z } from 'zod';
import { amount, choice, section, text, url } from './fields.ts';

const repository = text
  .regex(/^[\w-]+\/(?!\.\.?$)[\w.-]+$/, 'expected OWNER/NAME, such as acme/widgets')
  .toLowerCase();

const personOrTeam = text
  .regex(/^@?[\w-]+(\/[\w-]+)?$/, 'expected a login or a team, such as ann or acme/maintainers')
  .transform((name) => name.replace('@', '').toLowerCase());

/** A variable holds its list on one line. */
const listed = (value: unknown) =>
  typeof value === 'string' ? value.split(/[\s,]+/).filter(Boolean) : value;

const repositories = z.preprocess(
  listed,
  z.array(repository, 'expected the repositories to work in, such as [acme/widgets]').min(1, 'is empty'),
);

export const github = section({
  token: text,
  repos: repositories,
  apiUrl: url.default('https://api.github.com'),
  /** With `off`, experts have the tools and nothing listens. */
  mode: choice(['polling', 'webhook', 'off']).default('polling'),
  webhookSecret: text.optional(),
  /** Who is mentioned when a task waits for approval. */
  notify: z.preprocess(listed, z.array(personOrTeam, 'expected a list of logins or teams')).optional(),
  pollSeconds: amount.positive('must be above 0').max(86_400, 'is at most 86400').optional(),
}).refine(
  (app) => app.mode !== 'webhook' || app.webhookSecret,
  'mode: webhook needs webhookSecret, or anyone could post events',
);

export type GitHubConfig = z.infer<typeof github>;

/** Unless it says otherwise, those of the gateway's approvers who are on GitHub are notified. */
export function withApprovers(
  config: GitHubConfig,
  { admins, approvers }: Record<'admins' | 'approvers', string[]>,
): GitHubConfig {
  const people = approvers.length > 0 ? approvers : admins;
  const logins = people.flatMap((person) => /^github:([\w-]+)$/.exec(person)?.[1] ?? []);
  return { ...config, notify: config.notify ?? logins };
}

/** A pack may name these where GitHub is not configured. */
export const GITHUB_TOOLS = ['github_list_issues', 'github_read_issue', 'github_open_pr', 'github_review'];

/** A `PLATFORM:ID` as adapters report it. GitHub alone ignores letter case in its names. */
export function canonical(subject: string): string {
  return subject.startsWith('github:') ? subject.toLowerCase() : subject;
}
