// A plan as a graph: a node for each step, or for each item of one.

import { waitsOf } from '../../teams/graph.ts';
import { concerns } from '../../teams/history.ts';
import { titleOfPart } from '../../teams/progress.ts';
import type { Stage } from '../../teams/stage.ts';
import type { PlanNode } from './shapes.ts';

export function planNodes({ plan, board, teamwork }: Stage): PlanNode[] {
  const waits = waitsOf(plan);
  const ancestors: Set<number>[] = [];

  return board.map((place) => {
    const before = board.flatMap((other, at) =>
      waits.get(place.step.id)?.includes(other.step.id) && concerns(other, place) ? at : [],
    );

    // An arrow that others already imply would only cross them.
    const implied = new Set(before.flatMap((at) => [...(ancestors[at] ?? [])]));
    ancestors.push(new Set([...before, ...implied]));

    return {
      title: titleOfPart(place, teamwork.cast),
      goal: place.step.goal,
      standing: place.standing.is,
      task: place.attempts.at(-1)?.run.task,
      after: before.filter((at) => !implied.has(at)),
    };
  });
}
