// The two ways in which a step sends work back: as its reviewer, or because two of its inputs clash.

import type { Plan } from '../contracts/plan.ts';
import { inOrder } from './graph.ts';
import { type Attempt, concerns, type Track, workOf } from './history.ts';

export interface Objection {
  cause: 'sent back' | 'clash';
  from: Track;
  /** The attempt that raised it. Later ones have heard it. */
  at: number;
  /** In the order in which they answer it. */
  to: string[];
  text: string;
  /** How often this step has objected since the person last asked for something. */
  round: number;
}

/** What a step's latest work objects to, if anything. */
export function objectionOf(from: Track, plan: Plan): Objection | undefined {
  const attempts = workOf(from);
  const last = attempts.at(-1);
  if (!last?.result || !objects(last)) return undefined;

  const { clash, text } = last.result;
  const raised = {
    from,
    at: last.id,
    round: attempts.filter((each) => each.isCurrent && objects(each)).length,
  };
  if (!clash) return { ...raised, cause: 'sent back', to: [from.step.reviews ?? ''], text };

  const to = inOrder(plan).flatMap(({ id }) => (clash.between.includes(id) ? id : []));
  return { ...raised, cause: 'clash', to, text: clash.what };
}

/** Those within the plan's rounds that this track has not yet heard. */
export function objectionsTo(track: Track, history: Track[], plan: Plan): Objection[] {
  return history
    .flatMap((other) => objectionOf(other, plan) ?? [])
    .filter(({ round }) => round <= plan.bounds.rounds)
    .filter((objection) => objection.to.includes(track.step.id) && isUnheard(objection, track));
}

export function isUnheard({ from, at }: Objection, track: Track): boolean {
  const last = workOf(track).at(-1);
  return last?.result !== undefined && last.id < at && concerns(from, track);
}

function objects({ result }: Attempt): boolean {
  return result?.passes === false || result?.clash !== undefined;
}
