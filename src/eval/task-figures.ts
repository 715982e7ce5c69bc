// From task attempts to figures.

import { sum } from '../contracts/lists.ts';
import type { Verdict } from '../contracts/report.ts';
import type { RunState } from '../contracts/task.ts';
import { languageOf, oneLine } from '../contracts/text.ts';
import { fold } from '../memory/terms.ts';
import type { TaskCase } from './cases.ts';
import { type Attempt, casesIn, costFigures, figuresBy, percent, perPass, stability } from './figures.ts';
import { resultsOf } from './report.ts';

export interface Ended {
  /** `refused`: no task was made, as when no expert fits. */
  state: RunState | 'refused';
  expert: string | null;
  verdict: Verdict | null;
  /** Its result and the text of the files that it delivered, or why there is none. */
  text: string;
}

export interface TaskAttempt extends Attempt, Ended {
  asked: TaskCase;
}

const VERDICTS: Verdict[] = ['verified', 'reviewed', 'partial', 'unchecked', 'rejected'];

/** Why it is no success, if it is not. */
function problemOf({ asked, state, expert, verdict, text }: TaskAttempt): string | undefined {
  if (state !== 'done') return oneLine(text, 200) || state;
  if (verdict === 'rejected') return 'Review rejected the result.';
  if (asked.expert.length > 0 && !asked.expert.includes(expert ?? ''))
    return `It was meant for ${asked.expert.join(' or ')}.`;

  const missing = asked.expect.find((words) => !fold(text).includes(fold(words)));
  return missing && `The result lacks "${missing}".`;
}

function outcomeOf({ expert, state, verdict }: TaskAttempt): string {
  return [expert, state, verdict].filter(Boolean).join(' · ');
}

function briefFigures(attempts: TaskAttempt[]) {
  const { tokensPerCase, p50Ms } = costFigures(attempts);
  return {
    cases: casesIn(attempts),
    success: percent(attempts, (one) => !problemOf(one)),
    tokensPerCase,
    p50Ms,
  };
}

export function taskFigures(attempts: TaskAttempt[]) {
  const count = (holds: (one: TaskAttempt) => boolean) => perPass(attempts.filter(holds).length, attempts);
  const { cases, success } = briefFigures(attempts);

  return {
    cases,
    success,
    ...Object.fromEntries(VERDICTS.map((name) => [name, count(({ verdict }) => verdict === name)])),
    waiting: count(({ state }) => state === 'waiting'),
    refused: count(({ state }) => state === 'refused'),
    failed: count(({ state }) => !['done', 'waiting', 'refused'].includes(state)),
    stability: stability(attempts, (one) => `${outcomeOf(one)} ${!problemOf(one)}`),
    reviewTokens: perPass(sum(attempts.map(({ spent }) => spent.reviewTokens)), attempts, 0),
    ...costFigures(attempts),
  };
}

export function taskSummary(attempts: TaskAttempt[]) {
  return {
    figures: taskFigures(attempts),
    byKind: figuresBy(attempts, ({ asked }) => asked.kind, briefFigures),
    byLanguage: figuresBy(attempts, ({ asked }) => languageOf(asked.text), briefFigures),
    results: resultsOf(attempts, (one) => {
      const problem = problemOf(one);
      return { text: one.asked.text, outcome: outcomeOf(one), right: !problem, problem };
    }),
  };
}
