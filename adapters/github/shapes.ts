// The parts of GitHub's objects that we read. They are the same in the API and in a webhook.

import { z } from 'zod';

export const login = z.string().toLowerCase();

const time = z.iso.datetime({ offset: true }).transform(Date.parse);
const orEmpty = z.string().catch('');
const optionalNumber = z.number().optional().catch(undefined);

/** The number that ends the URL of an issue or a pull request. */
const numberInUrl = z.string().transform((url) => Number(url.split('/').at(-1)));

/** A deleted account is null. */
export const user = z.object({ login, type: z.string() }).catch({ login: 'ghost', type: 'Ghost' });

const authored = z.object({ user, author_association: orEmpty, body: orEmpty, html_url: orEmpty });
export type Authored = z.infer<typeof authored>;

export const created = z.object({ id: z.number() });

export const repository = z.object({ full_name: login, default_branch: orEmpty });

/** Every pull request is an issue too. */
export const issue = authored.extend({
  number: z.number(),
  title: z.string(),
  state: z.string(),
  labels: z.array(z.object({ name: z.string() })).catch([]),
  comments: z.number().catch(0),
  pull_request: z.object({}).nullish(),
  created_at: time,
  updated_at: time,
});
export type Issue = z.infer<typeof issue>;

const branch = z.object({
  ref: z.string(),
  sha: z.string(),
  repo: z.object({ full_name: login }).nullish(),
});

export const pull = issue.extend({
  head: branch,
  base: branch,
  draft: z.boolean().catch(false),
  merged: z.boolean().catch(false),
});
export type Pull = z.infer<typeof pull>;

export const comment = authored.extend({ id: z.number(), issue_url: numberInUrl, created_at: time });
export type Comment = z.infer<typeof comment>;

export const reviewComment = authored.extend({
  id: z.number(),
  pull_request_url: numberInUrl,
  pull_request_review_id: optionalNumber,
  in_reply_to_id: optionalNumber,
  path: orEmpty,
  line: optionalNumber,
  diff_hunk: orEmpty,
  created_at: time,
  updated_at: time,
});
export type ReviewComment = z.infer<typeof reviewComment>;

/** A draft has no `submitted_at`. */
export const review = authored.extend({
  id: z.number(),
  state: z.string().toLowerCase(),
  submitted_at: time.nullish(),
});
export type Review = z.infer<typeof review>;

/** A file that is binary, or too large, has no `patch`. */
export const changedFile = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  status: z.string(),
  additions: z.number(),
  deletions: z.number(),
  patch: z.string().optional(),
});
export type ChangedFile = z.infer<typeof changedFile>;
