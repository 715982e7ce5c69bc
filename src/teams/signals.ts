// How a step tells its plan what comes next: lines at the end of its report. Any executor can write them, and review
// checks them like the rest of the text.

import type { Plan, PlanStep } from '../contracts/plan.ts';
import { oneLine } from '../contracts/text.ts';
import { fold } from '../memory/terms.ts';
import { inputsOf } from './graph.ts';

export interface Signals {
  /** The report without them. */
  text: string;
  items?: string[];
  outcome?: string;
  passes?: boolean;
  clash?: { between: [string, string]; what: string };
  decisions: string[];
}

const LINE = /^[-*\s]*(Item|Outcome|Review|Clash|Decide)\**\s*[:：]\**\s*(.+?)\s*$/i;
const FENCE = /^\s*(```|~~~)/;
const LONGEST_ITEM = 200;

export function signalsIn(report: string, step: PlanStep, plan: Plan): Signals {
  const wanted = wantedOf(step, plan);
  const found: [name: string, value: string][] = [];
  let isCode = false;

  const kept = report.split('\n').filter((line) => {
    if (FENCE.test(line)) isCode = !isCode;
    const [, name = '', value = ''] = (!isCode && LINE.exec(line)) || [];
    return !(wanted.includes(name.toLowerCase()) && found.push([name.toLowerCase(), value]));
  });

  const all = (name: string) => found.filter(([each]) => each === name).map(([, value]) => value);
  const word = (name: string) => fold(all(name).at(-1) ?? '').replace(/^[*`"“\s]+|[*`"”.。\s]+$/g, '');
  const items = all('item').map((item) => oneLine(item, LONGEST_ITEM));

  return {
    text: kept.join('\n').trim(),
    items: items.length > 0 ? [...new Set(items.filter(isSomething))] : undefined,
    outcome: step.outcomes.find((outcome) => fold(outcome) === word('outcome')),
    passes: { pass: true, revise: false }[word('review')],
    clash: clashIn(all('clash').at(-1) ?? '', step),
    decisions: all('decide').filter(isSomething),
  };
}

/** Whether the plan can go on from these. */
export function areComplete({ items, outcome, passes }: Signals, step: PlanStep, plan: Plan): boolean {
  const given: Record<string, unknown> = { item: items, outcome, review: passes };
  return wantedOf(step, plan).every((name) => !(name in given) || given[name] !== undefined);
}

/** What a step is told of them. */
export function signalRules(step: PlanStep, plan: Plan): string[] {
  const rules: Record<string, string> = {
    item: '`Item: NAME` for each thing that the next steps must take up, with enough to find it by, or `Item: none`',
    outcome: `\`Outcome: X\`, where X is exactly one of: ${step.outcomes.join(', ')}`,
    review: `\`Review: pass\`, or \`Review: revise\` if the work of ${step.reviews} has a fault that must be mended`,
    clash: `\`Clash: STEP, STEP: what\` only if two of these results contradict each other: ${inputsOf(step).join(', ')}. Those two will settle it`,
    decide: '`Decide: QUESTION` only for a choice that the person must make afterwards',
  };
  const lines = wantedOf(step, plan).map((name) => `  - ${rules[name]}`);
  return [`End your report's text with these lines, their first word in English:\n${lines.join('\n')}`];
}

function wantedOf(step: PlanStep, { steps }: Plan): string[] {
  return [
    steps.some(({ each }) => each === step.id) && 'item',
    step.outcomes.length > 0 && 'outcome',
    step.reviews !== undefined && 'review',
    inputsOf(step).length > 1 && 'clash',
    'decide',
  ].filter((name) => name !== false);
}

function clashIn(line: string, step: PlanStep): Signals['clash'] {
  const [, names = '', what = ''] = /^(.+?)[:：]\s*(.+)$/.exec(line) ?? [];
  const named = names.split(/[^\p{L}\p{N}_-]+/u).map(fold);
  const [first, second] = named.flatMap((name) => inputsOf(step).find((id) => fold(id) === name) ?? []);

  return first && second && first !== second ? { between: [first, second], what } : undefined;
}

function isSomething(value: string): boolean {
  return !/^(none|nothing|n\/a|无|没有)[.。]?$/i.test(value);
}
