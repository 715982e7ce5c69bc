// What a plan's steps have done so far, read from their tasks.

import type { Cause, Part, Plan, PlanStep } from '../contracts/plan.ts';
import type { Db } from '../store/schema.ts';
import { hasActedOutside } from '../tasks/ledger/ledger.ts';
import { type Run, runsOfSteps } from '../tasks/runs.ts';
import { areComplete, type Signals, signalsIn } from './signals.ts';

/** One request to a step's task, with the reworks that review asked for. */
export interface Attempt {
  /** That of its first run, so attempts compare by when they began. */
  id: number;
  /** Its last run. */
  run: Run;
  cause: Cause;
  /** It belongs to the plan's present run, and not to an earlier request. */
  isCurrent: boolean;
  actedOutside: boolean;
  /** Present if others may build on it: it passed review, and says what the plan needs. */
  result?: Signals;
}

/** One task of the plan. */
export interface Track extends Pick<Part, 'item'> {
  step: PlanStep;
  attempts: Attempt[];
}

export async function historyOf(db: Db, { id, task }: Run, plan: Plan): Promise<Track[]> {
  const tracks = new Map<number, Track>();

  for (const run of await runsOfSteps(db, task)) {
    const step = plan.steps.find((each) => each.id === run.part?.step);
    if (!step || !run.duty) continue;

    const track = tracks.get(run.task) ?? { step, item: run.part?.item, attempts: [] };
    const reworked = run.reworks > 0 ? track.attempts.pop() : undefined;

    tracks.set(run.task, track);
    track.attempts.push({
      id: reworked?.id ?? run.id,
      run,
      cause: run.duty.cause,
      isCurrent: run.parent === id,
      actedOutside: reworked?.actedOutside || (await hasActedOutside(db, run)),
      result: resultOf(run, step, plan),
    });
  }
  return [...tracks.values()];
}

function resultOf({ state, verdict, report, duty }: Run, step: PlanStep, plan: Plan): Signals | undefined {
  if (state !== 'done' || verdict === 'rejected' || !report) return undefined;

  const signals = signalsIn(report.text, step, plan);
  return duty?.cause === 'question' || areComplete(signals, step, plan) ? signals : undefined;
}

/** Answering a question is no attempt at the step itself. */
export function workOf({ attempts }: Pick<Track, 'attempts'>): Attempt[] {
  return attempts.filter(({ cause }) => cause !== 'question');
}

/** The last attempt that gave a result. */
export function bestOf(track: Pick<Track, 'attempts'>): Attempt | undefined {
  return workOf(track).findLast(({ result }) => result);
}

/** Steps that go through the same list see each other item by item. */
export function concerns(a: Omit<Track, 'attempts'>, b: Omit<Track, 'attempts'>): boolean {
  return a.item === undefined || b.item === undefined || a.step.each !== b.step.each || a.item === b.item;
}
