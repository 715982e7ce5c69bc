// The steps that a flowchart draws. Nodes that name no role, such as the leader's, only pass their edges on.

import { type PlanStep, planStep, type Role } from '../../contracts/plan.ts';
import type { Flowchart } from './mermaid.ts';
import { freeId, rolesIn } from './naming.ts';

type Edge = Flowchart['edges'][number];

export function stepsInChart({ labels, edges }: Flowchart, roles: Role[]): PlanStep[] {
  const back = backEdges(edges);
  const forward = edges.filter((edge) => !back.has(edge));

  const at = new Map<string, PlanStep[]>();
  for (const [node, label] of labels) {
    const taken = [...at.values()].flat();
    const named = /leader|gate|门/i.test(label) ? [] : rolesIn(label, roles);
    at.set(
      node,
      named.map(({ id, purpose }) => planStep({ id: freeId(id, taken), by: id, goal: purpose })),
    );
  }

  /** The steps at this node or, where it has none, at the nearest ones in one direction. */
  function nearest(node: string, way: 'from' | 'to', seen = new Set<string>()): PlanStep[] {
    if (at.get(node)?.length || seen.has(node)) return at.get(node) ?? [];
    seen.add(node);

    const next = forward.filter((edge) => edge[way === 'to' ? 'from' : 'to'] === node);
    return [...new Set(next.flatMap((edge) => nearest(edge[way], way, seen)))];
  }

  for (const { from, to } of forward) {
    for (const step of at.get(to) ?? [])
      step.needs = [...new Set([...step.needs, ...nearest(from, 'from').map(({ id }) => id)])];
  }

  for (const { from, to } of back) {
    const [target, ...others] = nearest(to, 'to');
    const reviewers = nearest(from, 'from').filter((step) => step !== target && !others.includes(step));
    for (const step of others.length === 0 ? reviewers : []) step.reviews ??= target?.id;
  }

  for (const node of labels.keys()) {
    const branches = forward.filter(({ from, label }) => from === node && label);
    const [chooser, ...others] = nearest(node, 'from');
    const ways = new Set(
      branches.flatMap(
        ({ to }) =>
          nearest(to, 'to')
            .map(({ id }) => id)
            .join() || [],
      ),
    );

    // Labels on a role's own edges mostly say what it hands over, and only a node of its own is a choice.
    if (!chooser || others.length > 0 || ways.size < 2 || at.get(node)?.length) continue;

    chooser.outcomes = [...new Set(branches.map(({ label }) => label))];
    for (const { to, label } of branches) {
      for (const step of nearest(to, 'to'))
        step.when = { step: chooser.id, is: [...(step.when?.is ?? []), label] };
    }
  }
  return [...at.values()].flat();
}

/** Those that close a loop, when the chart is walked from where it begins. */
function backEdges(edges: Edge[]): Set<Edge> {
  const [back, seen] = [new Set<Edge>(), new Set<string>()];

  function walk(node: string, path: string[]): void {
    if (seen.has(node)) return;
    seen.add(node);

    for (const edge of edges.filter(({ from }) => from === node)) {
      if ([...path, node].includes(edge.to)) back.add(edge);
      else walk(edge.to, [...path, node]);
    }
  }

  const starts = edges.filter(({ from }) => !edges.some(({ to }) => to === from));
  for (const { from } of [...starts, ...edges]) walk(from, []);
  return back;
}
