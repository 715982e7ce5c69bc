// Finds a workflow's steps in its flowchart.

import type { PlanStep, Role } from '../../contracts/plan.ts';
import { unique } from '../../roster/formats/loose.ts';
import { slugOf } from '../../roster/formats/swarm.ts';
import { type Flow, flowsOf } from './flow.ts';
import { rolesIn } from './mentions.ts';
import type { Chart, ChartNode } from './mermaid.ts';
import { numbersIn, type Section } from './sections.ts';
import type { Placed } from './step.ts';

const NOT_WORK = /^(leader|retry|re-?dispatch|re-?run)\b|kick.?back|^(重试|退回|打回)/i;

/** For a workflow that is only a flowchart: a section for each node that names a role. */
export function drawnSections({ nodes }: Chart, roles: Role[]): Section[] {
  return nodes.map((node) => {
    const named = workersAt(node, roles);
    const saysMore = !named.some(({ id, title }) =>
      [id, title.zh, title.en].map(slugOf).includes(slugOf(node.label)),
    );
    return { roles: named, fields: {}, prose: node.label && saysMore ? [node.label] : [] };
  });
}

function workersAt({ id, label, isDecision }: ChartNode, roles: Role[]): Role[] {
  if (isDecision || NOT_WORK.test(label)) return [];

  const named = rolesIn(label, roles);
  return named.length > 0 ? named : roles.filter((role) => slugOf(role.id) === slugOf(id));
}

/** Undefined unless the chart shows every step. */
export function byChart(placed: Placed[], chart: Chart, roles: Role[]): PlanStep[] | undefined {
  const nodes = placed.flatMap((one) => nodeOf(one, placed, chart, roles)?.id ?? []);
  const flows = nodes.length === placed.length && chart.arrows.length > 0 && flowsOf(chart, unique(nodes));
  if (!flows) return undefined;

  const stepsAt = (node?: string) => placed.filter((_, at) => nodes[at] === node).map(({ step }) => step.id);
  const decides = (node?: string) => stepsAt(node).length === 1;

  return placed.map(({ step }, at) => {
    const flow: Flow = flows.get(nodes[at] ?? '') ?? { needs: [], outcomes: [] };
    const { needs, when, question } = flow;
    const outcomes = decides(nodes[at]) ? flow.outcomes : [];
    const reviews = decides(flow.reviews) ? stepsAt(flow.reviews)[0] : undefined;

    return {
      ...step,
      goal: question && outcomes.length > 0 ? `${step.goal}\nYour outcome answers: ${question}` : step.goal,
      needs: needs.flatMap(stepsAt),
      when: when && decides(when.step) ? { step: stepsAt(when.step).join(), is: when.is } : undefined,
      outcomes: unique([...step.outcomes, ...outcomes]),
      reviews,
      // Such a step's gate is its own verdict. Held to that, it could never say no.
      acceptance: reviews || outcomes.length > 0 ? [] : step.acceptance,
    };
  });
}

/** A role's second step is the second node that names it. A node may instead give a step's number. */
function nodeOf(one: Placed, placed: Placed[], { nodes }: Chart, roles: Role[]): ChartNode | undefined {
  const turn = placed.filter(({ role }) => role === one.role).indexOf(one);
  const isNumbered = (node: ChartNode) =>
    !node.isDecision &&
    workersAt(node, roles).length === 0 &&
    numbersIn(node.label).includes(one.section.number ?? '');

  return nodes.filter((node) => workersAt(node, roles).includes(one.role))[turn] ?? nodes.find(isNumbered);
}
