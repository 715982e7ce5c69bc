import type { Plan } from '../contracts/plan.ts';
import { oneLine } from '../contracts/text.ts';
import type { Words } from '../outbox/wording.ts';
import { inOrder } from './graph.ts';

/** A plan as a numbered list, for people. */
export function outlineOf(
  plan: Plan,
  titleOf: (by: string) => string,
  { plan: { outline: w } }: Words,
): string {
  const steps = inOrder(plan);
  const numberOf = (id: string) => steps.findIndex((step) => step.id === id) + 1;

  const lines = steps.map(({ by, goal, needs, each, when, reviews }, at) => {
    const after = needs.filter((id) => ![each, when?.step, reviews].includes(id));
    const terms = [
      each && w.each(numberOf(each)),
      after.length > 0 && w.after(after.map(numberOf)),
      when && w.when(numberOf(when.step), when.is),
      reviews && w.reviews(numberOf(reviews), plan.bounds.rounds),
    ].filter((term) => typeof term === 'string');

    return `${at + 1}. ${w.line(titleOf(by), oneLine(goal, 80).replace(/[.。]$/, ''), terms)}`;
  });
  return lines.join('\n');
}
