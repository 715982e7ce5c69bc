// Where each part of a plan stands, as a pure function of the plan and its history. Nothing else is stored, so after a
// crash the same history gives the same next moves, and none is made twice.

import type { Cause, Plan, PlanStep, Teamwork, Wish } from '../contracts/plan.ts';
import { fold } from '../memory/terms.ts';
import { isOpen } from '../tasks/states.ts';
import { inOrder, inputsOf, sourcesOf, waitsOf } from './graph.ts';
import { type Attempt, bestOf, concerns, type Track, workOf } from './history.ts';
import { isUnheard, type Objection, objectionOf, objectionsTo } from './objections.ts';

export const MOST_ITEMS = 20;

export type Standing =
  /** It waits for other parts. */
  | { is: 'ahead' }
  | { is: 'due'; cause: Cause; objections: Objection[]; wishes: Wish[] }
  | { is: 'working' }
  | { is: 'done' }
  /** Its condition does not hold, or it has nothing to work on. */
  | { is: 'skipped' }
  | { is: 'failed' }
  /** Something that it needs has failed. */
  | { is: 'blocked' }
  /** It has a result, and still objects when its rounds are over. */
  | { is: 'disputing'; objection: Objection };

/** A step, or one item of it. Until its items are known, one place stands for them all. */
export interface Place extends Track {
  standing: Standing;
  /** The places whose results it is shown. */
  inputs: Place[];
}

export function layOut(plan: Plan, history: Track[], { wishes, cast }: Teamwork): Place[] {
  const waits = waitsOf(plan);
  const board: Place[] = [];

  for (const step of inOrder(plan)) {
    for (const item of itemsOf(step, board)) {
      const known = history.find((track) => track.step.id === step.id && track.item === item);
      const track = known ?? { step, item, attempts: [] };

      const before = board.filter(
        (other) => waits.get(step.id)?.includes(other.step.id) && concerns(other, track),
      );
      const inputs = before.filter((other) => inputsOf(step).includes(other.step.id));
      const standing = heldUp(track, before) ?? ownStanding(track, inputs, { plan, history, wishes });
      const isStranded = standing.is === 'due' && cast[step.id]?.absence;

      board.push({ ...track, inputs, standing: isStranded ? { is: 'failed' } : standing });
    }
  }
  return board;
}

/** Whether others may build on it. A reviewer that still objects is a gate that stays shut. */
export function isUsable({ standing }: Place): boolean {
  return standing.is === 'done' || (standing.is === 'disputing' && standing.objection.cause === 'clash');
}

export function isSettled({ standing }: Place): boolean {
  return !['ahead', 'due', 'working'].includes(standing.is);
}

/** What code could not confirm in a result, such as a figure with no source. */
export function doubtsIn({ run }: Attempt): string[] {
  return run.checks
    .filter(({ by, status }) => by === 'code' && status === 'unconfirmed')
    .map(({ text }) => text);
}

function itemsOf({ each }: PlanStep, board: Place[]): (string | undefined)[] {
  const list = board.find(({ step }) => step.id === each);
  const items = (list && bestOf(list)?.result?.items) ?? [];
  return items.length > 0 ? items.slice(0, MOST_ITEMS) : [undefined];
}

/** The standing that the places before it decide, if they do. */
function heldUp(track: Track, before: Place[]): Standing | undefined {
  const { step, item } = track;
  const of = (id: string | undefined) => before.filter((place) => place.step.id === id);
  const skipped = (places: Place[]) =>
    places.length > 0 && places.every(({ standing }) => standing.is === 'skipped');

  if (isAtWork(track)) return { is: 'working' };
  if (!before.every(isSettled)) return { is: 'ahead' };

  // A step that went through a list has failed only if no item came through.
  const isVital = ({ id, optional }: PlanStep) =>
    !optional || [step.each, step.when?.step, step.reviews].includes(id);
  const hasFailed = ({ id }: PlanStep) => !skipped(of(id)) && !of(id).some(isUsable);

  const outcomes = of(step.when?.step)
    .filter(isUsable)
    .map((place) => bestOf(place)?.result?.outcome ?? '');
  const holds = step.when?.is.some((wanted) => outcomes.map(fold).includes(fold(wanted)));
  if (outcomes.length > 0 && !holds) return { is: 'skipped' };
  if (before.some((place) => isVital(place.step) && hasFailed(place.step))) return { is: 'blocked' };

  const hasNothing = [of(step.reviews), of(step.when?.step), inputsOf(step).flatMap(of)].some(skipped);
  return hasNothing || (step.each && item === undefined) ? { is: 'skipped' } : undefined;
}

interface Circumstances {
  plan: Plan;
  history: Track[];
  wishes: Wish[];
}

function ownStanding(track: Track, inputs: Place[], { plan, history, wishes: all }: Circumstances): Standing {
  const { step, item, attempts } = track;
  const last = lastThatCounts(track, history, all);
  if (!last) return { is: 'due', cause: 'first', objections: [], wishes: [] };

  const objections = objectionsTo(track, history, plan);
  const wishes = all.filter(
    ({ parts, after }) =>
      parts.some((part) => part.step === step.id && part.item === item) &&
      attempts.every(({ id }) => id <= after),
  );

  const cause =
    (wishes.some(({ isQuestion }) => !isQuestion) ? 'follow-up' : objections[0]?.cause) ??
    (inputs.some((input) => isUsable(input) && (bestOf(input)?.id ?? 0) > last.id) ? 'changed' : undefined) ??
    ownCause(track, last, plan) ??
    (wishes.length > 0 ? 'question' : undefined);

  if (cause)
    return mustHold(track, objections, history) ? { is: 'ahead' } : { is: 'due', cause, objections, wishes };
  if (!last.result) return { is: 'failed' };

  const objection = objectionOf(track, plan);
  return objection ? { is: 'disputing', objection } : { is: 'done' };
}

/** A follow-up that was stopped is taken up again by "go on", but not once the person has turned to other steps. */
function lastThatCounts(track: Track, history: Track[], [opening]: Wish[]): Attempt | undefined {
  const work = workOf(track);
  const last = work.at(-1);
  if (last?.cause !== 'follow-up' || last.run.state !== 'cancelled' || last.isCurrent) return last;

  const cameSince = ({ id, run, isCurrent }: Attempt) =>
    id > last.id && run.parent !== last.run.parent && !isCurrent;
  const hasMovedOn =
    Boolean(opening?.parts.length) || history.some(({ attempts }) => attempts.some(cameSince));
  return hasMovedOn ? work.at(-2) : last;
}

/** Why a step's last attempt calls for another. What has acted outside is repeated only when a person asks. */
function ownCause(track: Track, last: Attempt, { steps, bounds }: Plan): Cause | undefined {
  const { run, result, cause, isCurrent, actedOutside } = last;
  if (!isCurrent) return result ? undefined : 'again';
  if (actedOutside || run.team) return undefined;

  const failures = workOf(track).filter((each) => each.isCurrent && each.run.state === 'failed');
  if (run.state === 'failed') return failures.length <= bounds.retries ? 'again' : undefined;
  if (run.state !== 'done' || run.verdict === 'rejected' || cause === 'reminder') return undefined;
  if (!result) return 'reminder';

  const isBuiltOn = steps.some((other) => sourcesOf(other).includes(track.step.id));
  return isBuiltOn && cause !== 'doubt' && doubtsIn(last).length > 0 ? 'doubt' : undefined;
}

/** A result does not change under someone who is working from it, and in a clash the second answers the first. */
function mustHold(track: Track, objections: Objection[], history: Track[]): boolean {
  const isInUse = (other: Track) =>
    isAtWork(other) && concerns(other, track) && sourcesOf(other.step).includes(track.step.id);

  const goesFirst = (other: Track) =>
    objections.some(
      (objection) =>
        objection.to[0] === other.step.id &&
        other.step.id !== track.step.id &&
        (isAtWork(other) || isUnheard(objection, other)),
    );

  return history.some((other) => isInUse(other) || goesFirst(other));
}

function isAtWork({ attempts }: Track): boolean {
  return attempts.some(({ run }) => isOpen(run.state));
}
