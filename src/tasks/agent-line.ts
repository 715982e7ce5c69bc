// Runs that start a coding agent have a small limit of their own. Those that wait for it are shown their place.

import { totalmem } from 'node:os';
import type { Db } from '../store/schema.ts';

const GIGABYTE = 2 ** 30;
const MOST_AGENTS = 4;

/** Each move of the line edits this many announcements at most. */
const MOST_RENUMBERED = 10;

/** One agent for each gigabyte beyond the first, and never none. */
export function agentsThatFit(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.min(Math.max(Math.floor(memory / GIGABYTE) - 1, 1), MOST_AGENTS);
}

/** The places of the first few runs that must wait, and of the last, which may be new. */
export async function placesInLine(db: Db, limit: number): Promise<{ id: number; place: number }[]> {
  const runs = await db
    .selectFrom('runs')
    .select(['id', 'state'])
    .where('state', 'in', ['queued', 'running', 'reviewing'])
    .where('in_line_since', 'is not', null)
    .orderBy('in_line_since')
    .orderBy('id')
    .execute();

  const queued = runs.filter(({ state }) => state === 'queued');
  const free = Math.max(limit - (runs.length - queued.length), 0);

  return queued
    .slice(free)
    .map(({ id }, at) => ({ id, place: at + 1 }))
    .filter(({ place }, _, all) => place <= MOST_RENUMBERED || place === all.length);
}
