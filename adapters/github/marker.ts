// GitHub has no idempotency key. What we write ends in ours, unseen, and after an attempt whose outcome is
// unknown we look for it before we write again.

import { createHash } from 'node:crypto';
import type { Authored } from './shapes.ts';

const MARKER = /<!-- skillmoe:\w+ -->/;

function markerOf(key: string): string {
  return `<!-- skillmoe:${createHash('sha256').update(key).digest('hex').slice(0, 32)} -->`;
}

export function marked(body: string, key: string): string {
  return `${body}\n\n${markerOf(key)}`;
}

export function unmarked(body: string): string {
  return body.replace(MARKER, '').trimEnd();
}

/** Anyone can copy a marker, so the author counts too. */
export async function findMarked<Item extends Authored>(
  items: AsyncIterable<Item>,
  key: string,
  bot: string,
): Promise<Item | undefined> {
  for await (const item of items) {
    if (item.user.login === bot && item.body.trimEnd().endsWith(markerOf(key))) return item;
  }
  return undefined;
}
