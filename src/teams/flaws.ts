// Whether a plan can run at all. One with a flaw is never stored.

import type { Plan, PlanStep } from '../contracts/plan.ts';
import { fold } from '../memory/terms.ts';
import type { Phrase } from '../outbox/wording.ts';
import { circleIn, sourcesOf } from './graph.ts';

export const MOST_STEPS = 16;

/** For each name that a step may be given to, whether it is a team itself. */
type Members = Map<string, { isTeam: boolean }>;

export function flawIn({ steps }: Plan, members: Members): Phrase | undefined {
  if (steps.length === 0 || steps.length > MOST_STEPS) return (w) => w.plan.flaw.size(MOST_STEPS);

  const twice = steps.find(({ id }, at) => steps.findIndex((other) => other.id === id) < at);
  if (twice) return (w) => w.plan.flaw.twice(twice.id);

  const circle = circleIn(steps);
  if (circle) return (w) => w.plan.flaw.circle(circle);

  return steps.map((step) => flawInStep(step, steps, members)).find(Boolean);
}

function flawInStep(step: PlanStep, steps: PlanStep[], members: Members): Phrase | undefined {
  const { id, by, each, when } = step;
  const named = (wanted?: string) => steps.find((other) => other.id === wanted);

  if (!members.has(by)) return (w) => w.plan.flaw.nobody(id, by);

  const missing = sourcesOf(step).find((source) => !named(source));
  if (missing) return (w) => w.plan.flaw.unknownStep(id, missing);

  const list = named(each)?.each;
  if (list) return (w) => w.plan.flaw.listInList(id, list);

  const outcomes = named(when?.step)?.outcomes.map(fold) ?? [];
  const never = when && (when.is.length === 0 ? '' : when.is.find((one) => !outcomes.includes(fold(one))));
  if (when && never !== undefined) return (w) => w.plan.flaw.never(id, when.step, never);

  const decides = step.reviews || step.outcomes.length > 0 || steps.some((other) => other.each === id);
  return decides && members.get(by)?.isTeam ? (w) => w.plan.flaw.teamDecides(id, by) : undefined;
}
