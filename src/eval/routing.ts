// Runs routing cases, one at a time so that each is timed alone.

import { setImmediate as breathe } from 'node:timers/promises';
import type { Assign } from '../chat/agent/assign.ts';
import { ModelsDown } from '../models/models.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import type { Router } from '../routing/router.ts';
import type { Db } from '../store/schema.ts';
import type { RoutingCase } from './cases.ts';
import { NOTHING_SPENT } from './figures.ts';
import type { Routed, RoutingAttempt } from './routing-figures.ts';
import { startCounting } from './spend.ts';

export type Way = (text: string) => Promise<Routed>;

interface Options {
  repeat: number;
  /** Where the way's model calls are recorded, if it makes any. */
  db?: Db;
  onProgress?(done: number, total: number): void;
}

export const UNROUTED: Routed = { candidates: [], local: false, expert: null };

export async function runRouting(cases: RoutingCase[], way: Way, { repeat, db, onProgress }: Options) {
  const attempts: RoutingAttempt[] = [];

  for (let pass = 0; pass < repeat; pass++) {
    for (const [at, asked] of cases.entries()) {
      const spentSince = db && (await startCounting(db));
      const began = performance.now();
      const routed = await way(asked.text);
      const ms = performance.now() - began;

      attempts.push({ ...routed, at, asked, ms, spent: (await spentSince?.()) ?? NOTHING_SPENT });
      onProgress?.(attempts.length, cases.length * repeat);

      // Local routing never leaves the event loop a turn, and Ctrl-C needs one.
      await breathe();
    }
  }
  return attempts;
}

export function byRouter(router: Router): Way {
  return async (text) => {
    const { candidates, confident } = router.route(text);
    const ids = candidates.map(({ id }) => id);
    return { candidates: ids, local: confident, expert: (confident && ids[0]) || null };
  };
}

/** The way of a request from a script: names, shortcuts, the router, and then the main agent. */
export function byAssigning(assign: Assign, model: boolean): Way {
  const { signal } = new AbortController();

  return async (text) => {
    // The local stage is asked alone first, so that its figures stand whatever the model does.
    const local = await orUnrouted(UNROUTED, async () => {
      const { choice, candidates } = await assign(text, false, signal);
      const expert = choice?.expert.card.id ?? null;
      const ids = [...(expert ? [expert] : []), ...candidates.map(({ id }) => id)];
      return { candidates: [...new Set(ids)], local: expert !== null, expert };
    });
    if (local.local || !model) return local;

    return orUnrouted(local, async () => {
      const { choice } = await assign(text, true, signal);
      return { ...local, expert: choice?.expert.card.id ?? null };
    });
  };
}

/** One refusal or outage spoils one case, and not the run. */
export async function orUnrouted(sofar: Routed, route: () => Promise<Routed>): Promise<Routed> {
  try {
    return await route();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error instanceof ModelsDown ? { ...sofar, error: error.phrase(WORDS.en) } : sofar;
  }
}
