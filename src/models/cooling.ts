// How long a model is left alone after a fault.

import { HOUR_MS } from '../contracts/units.ts';
import type { Fault, Outage } from './faults.ts';

export interface Cooling {
  until: number;
  /** Outages since the last success. */
  strikes: number;
  problem: string;
}

/** Each doubles from the first to the longest. A silent model rests longer, since trying it costs a long wait. */
const SECONDS: Record<Outage, [first: number, longest: number]> = {
  passing: [1, 30],
  cut: [1, 30],
  limited: [2, 60],
  silent: [10, 120],
  denied: [30, 300],
};

const LONGEST_RETRY_AFTER_MS = HOUR_MS;
const QUICK_RETRIES_MS = [250, 1000];
const LONGEST_QUICK_RETRY_MS = 2000;

export function isOutage(kind: Fault['kind']): kind is Outage {
  return kind in SECONDS;
}

/** What holds after a fault. An objection to one request changes nothing. */
export function cool(before: Cooling | undefined, fault: Fault, now: number): Cooling | undefined {
  if (!isOutage(fault.kind)) return before;

  // Calls that were in flight together met one outage, not several.
  const strikes = before && before.until > now ? before.strikes : (before?.strikes ?? 0) + 1;
  const [first, longest] = SECONDS[fault.kind];
  const ms = fault.retryAfterMs ?? Math.min(first * 2 ** (strikes - 1), longest) * 1000;
  const until = Math.max(before?.until ?? 0, now + Math.min(ms, LONGEST_RETRY_AFTER_MS));

  return { until, strikes, problem: fault.message };
}

/** The pause before the same model is tried again within a call, if it is to be. */
export function quickRetry(
  { kind, retryAfterMs }: Fault,
  retries: number,
  alone: boolean,
): number | undefined {
  if (!alone) return kind === 'cut' && retries === 0 ? 0 : undefined;

  const pause = QUICK_RETRIES_MS[retries];
  if (pause === undefined || !['passing', 'cut', 'limited'].includes(kind)) return undefined;
  return (retryAfterMs ?? 0) > LONGEST_QUICK_RETRY_MS ? undefined : (retryAfterMs ?? pause);
}
