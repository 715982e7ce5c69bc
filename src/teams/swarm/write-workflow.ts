// A plan as a `workflow.md` that people can read and edit, and that reads back as the same plan.

import type { Plan, PlanStep } from '../../contracts/plan.ts';
import { inOrder, sourcesOf } from '../graph.ts';
import { FIELDS, TEAM_GATES } from './read-workflow.ts';

export function writeWorkflow(plan: Plan): string {
  const steps = inOrder(plan);
  const gates = plan.acceptance.length > 0 ? [`## ${TEAM_GATES}`, listOf(plan.acceptance, '')] : [];

  const parts = [
    '# Workflow',
    '## Overview',
    ['```mermaid', 'graph TD', ...chartOf(steps).map((line) => `    ${line}`), '```'].join('\n'),
    '## Detailed Steps',
    ...steps.flatMap((step, at) => [`### Step ${at + 1}: ${step.id}`, fieldsOf(step)]),
    ...gates,
  ];
  return `${parts.join('\n\n')}\n`;
}

function chartOf(steps: PlanStep[]): string[] {
  const node = (id: string) => `S${steps.findIndex((step) => step.id === id) + 1}`;

  return steps.flatMap((step) => [
    `${node(step.id)}["${step.id}"]`,
    ...sourcesOf(step).map((source) => `${node(source)} --> ${node(step.id)}`),
    ...(step.reviews ? [`${node(step.id)} -.->|revise| ${node(step.reviews)}`] : []),
  ]);
}

function fieldsOf(step: PlanStep): string {
  const { id, by, goal, needs, each, outcomes, when, reviews, acceptance, forbidden, optional, shown } = step;
  const below = (lines: string[]) => lines.length > 0 && `\n${listOf(lines, '  ')}`;

  const values: [keyof typeof FIELDS, string | false | undefined][] = [
    ['id', id],
    ['by', by],
    ['goal', goal.replace(/\s+/g, ' ')],
    ['needs', needs.join(', ') || 'none'],
    ['each', each],
    ['when', when && `${when.step} is ${when.is.join(', ')}`],
    ['outcomes', outcomes.join(', ')],
    ['reviews', reviews],
    ['optional', optional && 'yes'],
    ['shown', shown && 'yes'],
    ['acceptance', below(acceptance)],
    ['forbidden', below(forbidden)],
  ];
  return values
    .flatMap(([key, value]) => (value ? `- **${FIELDS[key][0]}**: ${value}`.replace(/ \n/, '\n') : []))
    .join('\n');
}

function listOf(lines: string[], indent: string): string {
  return lines.map((line) => `${indent}- ${line.replace(/\s+/g, ' ')}`).join('\n');
}
