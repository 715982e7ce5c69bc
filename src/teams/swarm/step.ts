// What one role is to do in one section of a workflow, and what its result must meet.

import { type Allowance, type PlanStep, planStep, type Role } from '../../contracts/plan.ts';
import { plain } from '../../roster/formats/chapters.ts';
import { minutesOf, tokensOf } from './amounts.ts';
import { rolesIn } from './mentions.ts';
import { type Field, linesOf, namesIn, type Section } from './sections.ts';

export interface Placed {
  step: PlanStep;
  role: Role;
  section: Section;
}

const YES = /^(yes|true|是)/i;
/** What happens when a gate fails is for the engine, and no result could meet it. */
const PROCEDURE = /\b(retry|retries|re-?dispatch|kick.?back|escalate)\b|重试|回退|退回/i;

export function stepOf(id: string, role: Role, section: Section): PlanStep {
  const { fields } = section;

  return planStep({
    id,
    by: role.id,
    goal: goalOf(role, section),
    outcomes: namesIn(linesOf(fields.outcomes).join('\n')),
    acceptance: gatesOf(section).filter((gate) => ownerOf(gate, section) === role),
    forbidden: linesOf(fields.forbidden),
    optional: YES.test(plain(fields.optional?.text ?? '')),
    shown: YES.test(plain(fields.shown?.text ?? '')),
    allowance: allowanceOf(fields.budget),
  });
}

/** Those of its gates that no one role can meet alone. */
export function sharedGates(section: Section): string[] {
  return section.roles.length > 1 ? gatesOf(section).filter((gate) => !ownerOf(gate, section)) : [];
}

/** In a section that it shares, a role is not told the lines that are for another. */
function goalOf(role: Role, section: Section): string {
  const own = (lines: string[]) => lines.filter((line) => (ownerOf(line, section) ?? role) === role);
  const labelled = (label: string, field?: Field) => {
    const lines = own(linesOf(field));
    return lines.length > 0 ? [`${label}: ${lines.join('; ')}`] : [];
  };

  const { action, input, output } = section.fields;
  const told = own(action ? linesOf(action) : section.prose);
  const purpose = action && told.length > 0 && section.roles.length === 1 ? [] : [role.purpose];

  return [...purpose, ...told, ...labelled('Input', input), ...labelled('Output', output)].join('\n');
}

function ownerOf(line: string, { roles }: Section): Role | undefined {
  const named = roles.length === 1 ? roles : rolesIn(line, roles);
  return named.length === 1 ? named[0] : undefined;
}

function gatesOf({ fields: { gates } }: Section): string[] {
  const sentences = gates?.text.split(/(?<=[.;]\s|[。；])/) ?? [];
  const lead = sentences.filter((sentence, at) => at === 0 || !PROCEDURE.test(sentence)).join('');

  return [lead.trim(), ...(gates?.items ?? [])].filter(Boolean);
}

function allowanceOf(budget?: Field): Allowance {
  const allowance: Allowance = {};

  for (const part of linesOf(budget).flatMap((line) => line.split(/,\s|[，、;；]/))) {
    if (/token/i.test(part)) allowance.tokens = tokensOf(part);
    else allowance.minutes = minutesOf(part) ?? allowance.minutes;
  }
  return allowance;
}
