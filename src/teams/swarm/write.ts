// Writes a plan as a workflow.md, which reads back as the same steps. Its bounds belong in bind.md.

import type { Plan, PlanStep } from '../../contracts/plan.ts';
import { slugOf } from '../../roster/formats/swarm.ts';
import { sourcesOf } from '../graph.ts';
import { FIELDS, type FieldName } from './sections.ts';

export function writeWorkflow({ steps, acceptance }: Plan): string {
  const parts = [
    '# Workflow',
    '## Overview',
    ['```mermaid', 'flowchart TD', ...chartOf(steps).map((line) => `  ${line}`), '```'].join('\n'),
    '## Steps',
    ...steps.map((step, at) => `### Step ${at + 1}: ${step.id}\n\n${fieldsOf(step).join('\n')}`),
    ...(acceptance.length > 0
      ? ['## Team Gates', acceptance.map((gate) => `- ${flat(gate)}`).join('\n')]
      : []),
  ];
  return `${parts.join('\n\n')}\n`;
}

function chartOf(steps: PlanStep[]): string[] {
  const node = (id: string) => `S${steps.findIndex((step) => step.id === id) + 1}`;
  const label = (text: string) => `"${text.replaceAll('"', '#quot;').replaceAll('|', '#124;')}"`;

  const arrows = steps.flatMap((step) => {
    const { id, each, when, reviews } = step;
    const into = sourcesOf(step).map((source) => {
      const words = source === when?.step ? when.is.join(' / ') : source === each && 'each item';
      return `${node(source)} -->${words ? `|${label(words)}|` : ''} ${node(id)}`;
    });
    return reviews ? [...into, `${node(id)} -.->|revise| ${node(reviews)}`] : into;
  });
  return [
    ...steps.map(({ id, by }) => `${node(id)}[${label(id === by ? id : `${id}<br/>${by}`)}]`),
    ...arrows,
  ];
}

function fieldsOf(step: PlanStep): string[] {
  const { id, by, goal, needs, each, when, outcomes, reviews, allowance } = step;
  const { tokens, minutes } = allowance;

  const label = (name: FieldName) => `- **${FIELDS[name][0]}**:`;
  const field = (name: FieldName, value?: string | false) => (value ? [`${label(name)} ${value}`] : []);
  const block = (name: FieldName, mark: string, lines: string[]) =>
    lines.length > 0 ? [label(name), ...lines.map((line) => `  ${mark} ${line}`.trimEnd())] : [];

  const lines = goal.trim().split(/\r\n?|\n/);
  const budget = [tokens && `${tokens.toLocaleString('en')} tokens`, minutes && `${minutes} min`];

  return [
    ...field('id', id !== slugOf(by) && quoted([id])),
    ...field('executor', quoted([by])),
    // As a quotation, a heading or a code block in it cannot end the section.
    ...(lines.length > 1 ? block('action', '>', lines) : field('action', lines[0])),
    ...field('needs', quoted(needs) || (sourcesOf(step).length === 0 && 'none')),
    ...field('each', each && `item of ${quoted([each])}`),
    ...field('when', when && `${quoted([when.step])} is ${quoted(when.is, ' or ')}`),
    ...field('outcomes', quoted(outcomes)),
    ...field('reviews', reviews && quoted([reviews])),
    ...field('optional', step.optional && 'yes'),
    ...field('shown', step.shown && 'yes'),
    ...field('budget', budget.filter(Boolean).join(', ')),
    ...block('gates', '-', step.acceptance.map(flat)),
    ...block('forbidden', '-', step.forbidden.map(flat)),
  ];
}

function quoted(names: string[], between = ', '): string {
  return names.map((name) => `\`${name}\``).join(between);
}

function flat(text: string): string {
  return text.replace(/\s*[\r\n]\s*/g, ' ').trim();
}
