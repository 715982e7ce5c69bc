import { relative } from 'node:path';
import type { Brief } from '../contracts/brief.ts';
import { type Card, RISKS } from '../contracts/expert.ts';
import type { Check } from '../contracts/report.ts';
import { clip, type Language } from '../contracts/text.ts';
import { DISPLACED } from '../workspaces/workspace.ts';
import type { Run } from './runs.ts';
import { limitsOf } from './schedules/unattended.ts';

/** The request, and whatever else whoever delegates has to say. */
export type Draft = Pick<Brief, 'request'> & Partial<Omit<Brief, 'language'>>;

const LONGEST_RECAP = 2000;
const SENT_BACK =
  'Review sent your report back, and the person has not seen it. Mend these faults, or say plainly what you could not do, and report again in full:';
const UNCONFIRMED = 'Confirm this with a tool, or take it out and tell the person so:';

/** Completes a draft from the card. A draft can add to the card's criteria and raise its risk, and no more. */
export function writeBrief(draft: Draft, card: Pick<Card, 'acceptance' | 'risk'>, language: Language): Brief {
  const { request, goal, background = '', inputs = [], limits = [], acceptance = [], forbidden = [] } = draft;

  return {
    request,
    goal: goal || request,
    background,
    inputs,
    limits,
    acceptance: [...new Set([...criteriaOf(card, language), ...acceptance])],
    risk: RISKS.findLast((risk) => risk === card.risk || risk === draft.risk) ?? card.risk,
    forbidden,
    difficulty: draft.difficulty,
    language,
  };
}

/** What an expert must know of a workspace that is more than an empty folder. */
export function groundsOf({ source, folder, brief }: Run): string[] {
  const displaced =
    brief.inputs.length > 0
      ? [`Attachments are at its top, or if their name was taken there, in ${DISPLACED}/.`]
      : [];

  if (source?.kind === 'shared')
    return ['Your workspace is a folder that people use. Leave no scratch files in it.', ...displaced];
  if (source?.kind !== 'clone') return source?.kind === 'copy' ? displaced : [];

  const { name, base, branch, path } = source;
  return [
    `Your workspace is a git clone of ${name}, on your own branch ${branch}, which began at ${base}. It has no remote. ` +
      'The gateway commits what you leave in it, attaches the diff and runs the tests itself. Put scratch files in .output/.',
    ...displaced,
    ...(folder && folder !== path ? [`The request was made in its folder ${relative(path, folder)}.`] : []),
  ];
}

export function criteriaOf({ acceptance }: Pick<Card, 'acceptance'>, language: Language): string[] {
  return acceptance.map((criterion) => (typeof criterion === 'string' ? criterion : criterion[language]));
}

/** A follow-up keeps the task's limits, and recalls the last run for an executor that has no transcript. */
export function followUpDraft({ brief, report, ending, title }: Run, request: string): Draft {
  const background = [
    `This continues the task "${title}".`,
    `The last request: ${clip(brief.request, LONGEST_RECAP)}`,
    `How that ended: ${clip(report?.text ?? ending ?? '', LONGEST_RECAP)}`,
  ].join('\n');

  const limits = brief.limits.filter((limit) => !limitsOf(true).includes(limit));
  return { request, background, limits, forbidden: brief.forbidden, risk: brief.risk };
}

/** The same request again, with what review found. `request` has all that the person has added since. */
export function reworkBrief({ brief, report }: Run, request: string, checks: Check[]): Brief {
  const findings = [
    ...checks.filter(({ status }) => status === 'failed').map(({ text }) => `- ${text}`),
    ...checks
      .filter(({ status, by }) => status === 'unconfirmed' && by === 'code')
      .map(({ text }) => `- ${UNCONFIRMED} ${text}`),
  ];

  const background = [
    brief.background.split(SENT_BACK)[0]?.trim(),
    `${SENT_BACK}\n${findings.join('\n')}`,
    `What you reported: ${clip(report?.text ?? '', LONGEST_RECAP)}`,
  ];
  return { ...brief, request, background: background.filter(Boolean).join('\n\n') };
}
