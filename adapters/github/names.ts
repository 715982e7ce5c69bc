// How the core knows GitHub's places. A chat is one issue or pull request, `OWNER/NAME#NUMBER`. Its
// conversation is one thread, and each thread of review comments is another.

import { DeliveryError } from '../../src/contracts/adapter.ts';

export interface Place {
  repo: string;
  number: number;
}

const KINDS = ['issue', 'comment', 'review', 'review-comment'] as const;

/** One piece of writing. The id of an issue's own text is the issue's number. */
export interface Name {
  kind: (typeof KINDS)[number];
  id: number;
}

export function chatOf({ repo, number }: Place): string {
  return `${repo}#${number}`;
}

export function placeIn(chat: string): Place {
  const [, repo, number] = /^(.+)#(\d+)$/.exec(chat) ?? [];
  if (!repo) throw new DeliveryError('never', 'GitHub has no direct messages.');
  return { repo, number: Number(number) };
}

export function idOf({ kind, id }: Name): string {
  return `${kind}:${id}`;
}

export function nameIn(text = ''): Name | undefined {
  const [word, id] = text.split(':');
  const kind = KINDS.find((known) => known === word);
  return kind && { kind, id: Number(id) };
}

/** Its path in the API. A review's summary has none that takes an edit or a reaction of ours. */
export function pathOf(repo: string, { kind, id }: Name): string | undefined {
  const paths = { issue: 'issues', comment: 'issues/comments', 'review-comment': 'pulls/comments' };
  return kind === 'review' ? undefined : `/repos/${repo}/${paths[kind]}/${id}`;
}
