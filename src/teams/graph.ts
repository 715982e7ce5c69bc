// How a plan's steps depend on each other.

import type { Plan, PlanStep } from '../contracts/plan.ts';

/** The steps whose results this one is shown. Of a list, it sees only its own item. */
export function inputsOf({ needs, when, reviews }: PlanStep): string[] {
  return [...new Set([...needs, when?.step, reviews])].filter((id) => id !== undefined);
}

export function sourcesOf(step: PlanStep): string[] {
  return [...new Set([...inputsOf(step), ...(step.each ? [step.each] : [])])];
}

/** For each step, all that it waits for: its sources, and the reviewers of those, so that it builds on no draft. */
export function waitsOf({ steps }: Plan): Map<string, string[]> {
  const waits = new Map(steps.map((step) => [step.id, sourcesOf(step)]));

  for (const step of steps) {
    for (const { id, reviews } of steps) {
      const own = waits.get(step.id) ?? [];
      const buildsOnIt = reviews && reviews !== step.reviews && sourcesOf(step).includes(reviews);
      if (buildsOnIt && !own.includes(id) && !pathFrom(id, step.id, waits)) own.push(id);
    }
  }
  return waits;
}

/** Each step comes after all that it waits for. */
export function inOrder(plan: Plan): PlanStep[] {
  const waits = waitsOf(plan);
  const ordered = new Set<string>();

  const visit = (id: string) => {
    if (ordered.has(id)) return;
    for (const earlier of waits.get(id) ?? []) visit(earlier);
    ordered.add(id);
  };
  for (const { id } of plan.steps) visit(id);

  return [...ordered].flatMap((id) => plan.steps.find((step) => step.id === id) ?? []);
}

/** The steps of a circle, with the first again at the end. */
export function circleIn(steps: PlanStep[]): string[] | undefined {
  const sources = new Map(steps.map((step) => [step.id, sourcesOf(step)]));

  for (const [id, earlier] of sources) {
    const path = earlier.map((source) => pathFrom(source, id, sources)).find(Boolean);
    if (path) return [id, ...path];
  }
  return undefined;
}

function pathFrom(
  from: string,
  to: string,
  edges: Map<string, string[]>,
  seen = new Set<string>(),
): string[] | undefined {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);

  const rest = (edges.get(from) ?? []).map((next) => pathFrom(next, to, edges, seen)).find(Boolean);
  return rest && [from, ...rest];
}

/** The wanted name or, if that is taken, the same with a number. */
export function freeId(wanted: string, taken: { id: string }[]): string {
  let id = wanted;
  for (let number = 2; taken.some((other) => other.id === id); number++) id = `${wanted}-${number}`;
  return id;
}
