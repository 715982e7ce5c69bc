// What ends a plan before its steps do: its time, its tokens, or the sheer number of its runs.

import type { Teamwork } from '../contracts/plan.ts';
import { MINUTE_MS } from '../contracts/units.ts';
import { OverBudget } from '../models/models.ts';
import type { Phrase } from '../outbox/wording.ts';
import type { Db } from '../store/schema.ts';
import { allowanceReached, runsUnder } from '../tasks/family.ts';
import { isSettled } from './board.ts';
import type { Stage } from './stage.ts';

const MOST_RUNS = 200;

type Clock = Pick<Teamwork, 'workedMs' | 'workingSince'>;

/** A plan's time runs only while one of its experts works, and not while all wait for a slot or a person, or the gateway is down. */
export async function clockOf(
  db: Db,
  { run, plan, teamwork }: Stage,
  now: number,
  upSince: number,
): Promise<{ clock: Clock; alarmInMs?: number }> {
  const { workedMs: before, workingSince: since = 0 } = teamwork;
  const workingSince = since >= upSince ? since : undefined;
  const isAtWork = (await runsUnder(db, run)).some(
    ({ team, state }) => !team && ['running', 'reviewing'].includes(state),
  );

  const workedMs = before + now - (workingSince ?? now);
  const leftMs = plan.bounds.minutes && Math.max(plan.bounds.minutes * MINUTE_MS - workedMs, 1);

  return {
    clock: { workedMs, workingSince: isAtWork ? now : undefined },
    alarmInMs: isAtWork && !workingSince && leftMs ? Math.ceil(leftMs) : undefined,
  };
}

export async function boundReached(
  db: Db,
  { run, plan, board }: Stage,
  workedMs: number,
): Promise<Phrase | undefined> {
  if (board.every(isSettled)) return undefined;

  const mostMs = (plan.bounds.minutes ?? Number.POSITIVE_INFINITY) * MINUTE_MS;
  if (workedMs >= mostMs) return (w) => w.plan.bound.minutes(w.duration(mostMs));

  // A step that is at work finds the tokens gone by itself, and one that has reported is still reviewed.
  if (board.some(({ standing }) => standing.is === 'working')) return undefined;
  if ((await runsUnder(db, run)).length >= MOST_RUNS) return (w) => w.plan.bound.runs(MOST_RUNS);

  const reached = await allowanceReached(db, run);
  return reached && new OverBudget(reached).phrase;
}
