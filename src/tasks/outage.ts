// How long work waits for models that are down.

import { MINUTE_MS } from '../contracts/units.ts';

export const OUTAGE_MINUTES = 15;

const SHORTEST_WAIT_MS = 1000;

/** When to try again, or undefined once it is time to give up. */
export function nextTry(since: number, retryInMs: number, now: number): number | undefined {
  const left = since + OUTAGE_MINUTES * MINUTE_MS - now;
  return left > 0 ? Math.min(Math.max(retryInMs, SHORTEST_WAIT_MS), left) : undefined;
}
