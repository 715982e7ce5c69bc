// What a flowchart says of how steps depend on each other. Gates and the leader's nodes only pass the flow on.

import type { PlanStep } from '../../contracts/plan.ts';
import { anyOf } from '../../contracts/text.ts';
import { unique } from '../../roster/formats/loose.ts';
import type { Chart } from './mermaid.ts';

/** Of one node, in terms of other nodes. */
export interface Flow extends Pick<PlanStep, 'needs' | 'when' | 'outcomes' | 'reviews'> {
  /** What its outcome answers. */
  question?: string;
}

/** A way from one step to the next. */
interface Way {
  from: string;
  to: string;
  via: string[];
  /** The first labelled arrow on it. */
  branch?: { fork: string; label: string };
  isSetback: boolean;
}

const SETBACK = anyOf(
  /\b(no|not|fail\w*|reject\w*|retry|revise|rework|redo|fix|block\w*|missing|needs.\w+)\b/,
  /否|不通过|未通过|不合格|失败|驳回|退回|打回|重试|返工/,
);

/** Undefined where a plan cannot say the same: a leader as the hub of all, or a loop through a role that only mends. */
export function flowsOf(chart: Chart, steps: string[]): Map<string, Flow> | undefined {
  const all = steps.flatMap((from) => waysFrom(from, chart, steps));
  const returning = (way: Way) => all.filter(({ from, to }) => from === way.to && to === way.from);

  // Behind a gate that they share, the retry of one parallel step looks like a way to the others.
  const ways = all
    .filter(
      (way) => way.from !== way.to && !(way.isSetback && returning(way).some(({ isSetback }) => isSetback)),
    )
    .sort((a, b) => Number(a.isSetback) - Number(b.isSetback));
  if (
    ways.some(
      (way) => !way.isSetback && returning(way).some(({ via }) => via.some((id) => way.via.includes(id))),
    )
  )
    return undefined;

  const forward: Way[] = [];
  const back: Way[] = [];
  for (const from of inReach(chart).filter((id) => steps.includes(id))) {
    for (const way of ways.filter((each) => each.from === from))
      (leadsTo(way.to, from, forward) ? back : forward).push(way);
  }
  if (
    forward.some(
      ({ from, to, isSetback }) => isSetback && leadsTo(to, from, ways) && !hasPlainWay(to, forward),
    )
  )
    return undefined;

  const flows = new Map<string, Flow>();
  for (const id of steps) {
    const targets = back.filter(({ from }) => from === id).map(({ to }) => to);
    const reviews = targets.find(
      (one) => !targets.some((other) => other !== one && leadsTo(one, other, forward)),
    );
    const needs = unique(forward.filter(({ to }) => to === id).map(({ from }) => from));
    flows.set(id, { needs, outcomes: [], reviews });
  }

  for (const [id, flow] of flows) {
    const fork = forkAfter(id, all, back);
    const outcomes = unique(
      chart.arrows.filter(({ from, label }) => from === fork && label).map(({ label }) => label),
    );
    const onward = forward.filter(({ from }) => from === id);

    for (const [next, later] of flows) {
      if (later.when || !later.needs.includes(id)) continue;

      const reaching = onward
        .filter(({ to }) => leadsTo(to, next, forward))
        .map(({ branch }) => branch?.label);
      const is = outcomes.filter((outcome) => reaching.includes(outcome) || reaching.includes(undefined));
      if (is.length === 0 || is.length === outcomes.length) continue;

      later.when = { step: id, is };
      flow.outcomes = outcomes;
      flow.question = chart.nodes.find((node) => node.id === fork && node.isDecision)?.label;
    }
  }
  return flows;
}

function waysFrom(from: string, { arrows }: Chart, steps: string[]): Way[] {
  const ways: Way[] = [{ from, to: from, via: [], isSetback: false }];
  const seen = new Set<string>();

  for (const [at, way] of ways.entries()) {
    if (at > 0 && steps.includes(way.to)) continue;

    for (const { to, label } of arrows.filter((arrow) => arrow.from === way.to)) {
      const branch = way.branch ?? (label ? { fork: way.to, label } : undefined);
      const key = `${to} ${branch?.label}`;
      if (seen.has(key)) continue;

      seen.add(key);
      const via = at > 0 ? [...way.via, way.to] : [];
      ways.push({ from, to, via, branch, isSetback: way.isSetback || SETBACK.test(label) });
    }
  }
  return ways.slice(1).filter(({ to }) => steps.includes(to));
}

/** The node at which this step alone decides what comes next. One that sends work back is a gate, and no choice. */
function forkAfter(step: string, all: Way[], back: Way[]): string | undefined {
  const own = all.filter(({ from }) => from === step);
  const fork = own.find(({ branch }) => branch)?.branch?.fork;

  const isShared = all.some(({ from, branch }) => from !== step && branch?.fork === fork);
  return isShared || own.some((way) => way.to === step || back.includes(way)) ? undefined : fork;
}

/** Every node, those nearer to the start first. */
function inReach({ nodes, arrows }: Chart): string[] {
  const ids = nodes.map(({ id }) => id);
  const starts = ids.filter((id) => !arrows.some(({ to }) => to === id));
  return unique([...reachedFrom(starts, arrows), ...reachedFrom(ids.slice(0, 1), arrows), ...ids]);
}

function hasPlainWay(step: string, ways: Way[]): boolean {
  return ways.some(({ to, isSetback }) => to === step && !isSetback);
}

function leadsTo(from: string, to: string, ways: Way[]): boolean {
  return reachedFrom([from], ways).has(to);
}

function reachedFrom(starts: string[], links: { from: string; to: string }[]): Set<string> {
  const reached = new Set(starts);
  for (const id of reached) for (const { from, to } of links) if (from === id) reached.add(to);
  return reached;
}
