// Reads `workflow.md` by code. Its step sections say who does what. The order is what they state, or else what the
// flowchart draws, or else the order in which they stand.

import { type Plan, type PlanStep, planStep, type Role } from '../../contracts/plan.ts';
import { bulletOf, chapterOn, chaptersOf } from '../../roster/formats/chapters.ts';
import { stepsInChart } from './from-chart.ts';
import { flowchartIn } from './mermaid.ts';
import { freeId, rolesIn } from './naming.ts';

/** The first name of each is the one that is written. */
export const FIELDS = {
  id: ['Id'],
  by: ['Executor', 'Executors', '执行者', '执行角色', '执行人'],
  goal: ['Action', '动作', '操作'],
  input: ['Input', 'Inputs', '输入'],
  needs: ['Needs'],
  each: ['For each'],
  outcomes: ['Outcomes'],
  when: ['When'],
  reviews: ['Reviews'],
  acceptance: ['Quality Gate', 'Quality Gates', '质量门', '质量门禁', '质量门控'],
  forbidden: ['Forbidden'],
  optional: ['Optional'],
  shown: ['Shown'],
} as const;
export const TEAM_GATES = 'Team Quality Gates';

type Fields = Partial<Record<keyof typeof FIELDS, string>>;

const FIELD = /^(?:[-*+] +)?\*\*([^*:：]+)[:：]?\*\*[:：]?(.*(?:\n[ \t]+\S.*)*)/gm;
const THEN = /\bthen\b|→|->|然后|之后/i;

export function readWorkflow(markdown: string, roles: Role[]): Pick<Plan, 'steps' | 'acceptance'> {
  const chapters = chaptersOf(markdown);
  const stages = chapters.map(({ own }) => fieldsIn(own));
  const acceptance = linesIn(`\n${chapterOn(chapters, new RegExp(TEAM_GATES, 'i'))?.own ?? ''}`);
  const steps: PlanStep[] = [];
  let before: string[] = [];

  for (const fields of stages) {
    const groups = (fields.by ?? '').split(THEN).map((part) => rolesIn(part, roles));
    const isAlone = groups.flat().length === 1;
    if (groups.flat().length > 1) acceptance.push(...gatesIn(fields));

    for (const group of groups.filter(({ length }) => length > 0)) {
      const named = rolesIn(fields.input ?? '', roles).flatMap(
        ({ id }) => steps.findLast(({ by }) => by === id)?.id ?? [],
      );
      const needs = [...new Set([...before, ...named])];

      before = group.map((role) => {
        const step = planStep({ id: freeId(role.id, steps), by: role.id, goal: role.purpose, needs });
        steps.push(isAlone ? { ...step, ...stated(fields) } : step);
        return steps.at(-1)?.id ?? step.id;
      });
    }
  }

  const drawn = stepsInChart(flowchartIn(markdown), roles);
  if (steps.length === 0) return { steps: drawn, acceptance };

  const isDrawn = drawn.length === steps.length && drawn.some(({ needs }) => needs.length > 0);
  const asDrawn = steps.flatMap((step) => {
    const { needs, when, outcomes, reviews } = drawn.find(({ id }) => id === step.id) ?? {};
    return needs && outcomes ? { ...step, needs, when, outcomes, reviews } : [];
  });
  const isStated = stages.some(({ needs, each, when, reviews }) => needs ?? each ?? when ?? reviews);
  return { steps: isDrawn && !isStated && asDrawn.length === steps.length ? asDrawn : steps, acceptance };
}

function fieldsIn(body: string): Fields {
  const found = [...body.matchAll(FIELD)];
  const entries = Object.entries(FIELDS).map(([key, names]) => {
    const match = found.find(([, name = '']) =>
      names.some((each) => each.toLowerCase() === name.trim().toLowerCase()),
    );
    return [key, match?.[2]?.trimEnd()];
  });
  return Object.fromEntries(entries);
}

/** What a section that is one role's says of its step. */
function stated(fields: Fields): Partial<PlanStep> {
  const { id, goal, needs, each, outcomes, when, reviews, forbidden, optional, shown } = fields;
  const [step, ...is] = namesIn(when?.replace(' is ', ','));

  return {
    ...(id && { id: namesIn(id)[0] }),
    ...(goal?.trim() && { goal: goal.replace(/\s+/g, ' ').trim() }),
    ...(needs !== undefined && { needs: namesIn(needs).filter((name) => !/^(none|无)$/i.test(name)) }),
    each: namesIn(each)[0],
    outcomes: namesIn(outcomes),
    when: step ? { step, is } : undefined,
    reviews: namesIn(reviews)[0],
    acceptance: gatesIn(fields),
    forbidden: linesIn(forbidden),
    optional: /yes|true|是/i.test(optional ?? ''),
    shown: /yes|true|是/i.test(shown ?? ''),
  };
}

/** What is to be done about a failure is no criterion. */
function gatesIn({ acceptance }: Fields): string[] {
  const lines = linesIn(acceptance);
  const passes = lines.flatMap((line) => /^\*\*(?:pass|通过)[^*]*\*\*[:：]?\s*(.+)/i.exec(line)?.[1] ?? []);
  return passes.length > 0 ? passes : lines;
}

function linesIn(value = ''): string[] {
  const [first = '', ...rest] = value.split('\n');
  return [first.trim(), ...rest.flatMap((line) => bulletOf(line) ?? [])].filter(Boolean);
}

function namesIn(value = ''): string[] {
  return value.split(/[,，、]/).flatMap((name) => name.replaceAll('`', '').trim() || []);
}
