// From routing attempts to figures.

import { groupBy } from '../contracts/lists.ts';
import { languageOf } from '../contracts/text.ts';
import type { RoutingCase } from './cases.ts';
import { type Attempt, casesIn, costFigures, figuresBy, percent, perPass, stability } from './figures.ts';
import { type Confusion, resultsOf } from './report.ts';

export interface Routed {
  /** The local stage's, best first. */
  candidates: string[];
  /** Decided with no model call. */
  local: boolean;
  /** Where it went in the end. */
  expert: string | null;
  /** The model gave no answer, which is not the same as saying that no expert fits. */
  error?: string;
}

export interface RoutingAttempt extends Attempt, Routed {
  asked: RoutingCase;
}

const RECALL_AT = 20;

const inScope = ({ asked }: RoutingAttempt) => asked.expert.length > 0;
const fits = ({ asked }: RoutingAttempt, id: string | null = null) =>
  id !== null && asked.expert.includes(id);
const isMisroute = (one: RoutingAttempt) => one.expert !== null && !fits(one, one.expert);

function isRight(one: RoutingAttempt): boolean {
  return !one.error && (inScope(one) ? fits(one, one.expert) : one.expert === null);
}

function outcomeOf({ expert, local, candidates, error }: RoutingAttempt, model: boolean): string {
  if (error) return 'error';
  if (local) return `${expert} (local)`;
  return model ? `${expert ?? 'no expert'} (model)` : `not sure (${candidates[0] ?? 'no candidate'})`;
}

/** An out-of-scope message counts against precision if it is routed, and is no part of the other three. */
function localFigures(attempts: RoutingAttempt[]) {
  const labelled = attempts.filter(inScope);
  const decided = attempts.filter(({ local }) => local);

  return {
    top1: percent(labelled, (one) => fits(one, one.candidates[0])),
    recall20: percent(labelled, (one) => one.candidates.slice(0, RECALL_AT).some((id) => fits(one, id))),
    coverage: percent(labelled, ({ local }) => local),
    precision: percent(decided, isRight),
  };
}

function endFigures(attempts: RoutingAttempt[], model: boolean) {
  const count = (holds: (one: RoutingAttempt) => unknown) => perPass(attempts.filter(holds).length, attempts);

  return {
    accuracy: model ? percent(attempts, isRight) : null,
    misroutes: count(isMisroute),
    fallbacks: count(({ local }) => !local),
    errors: count(({ error }) => error),
    stability: stability(attempts, (one) => outcomeOf(one, model)),
  };
}

/** With no model, an undecided message is put down to its best candidate. */
function confusions(attempts: RoutingAttempt[], model: boolean): Confusion[] {
  const wrong = attempts.flatMap((one) => {
    const got = one.expert ?? (!model && inScope(one) ? one.candidates[0] : undefined);
    return got && !fits(one, got) ? { expected: one.asked.expert[0] ?? null, got, at: one.at } : [];
  });

  return [...groupBy(wrong, ({ expected, got }) => JSON.stringify([expected, got])).values()]
    .flatMap((pairs) => {
      const count = new Set(pairs.map(({ at }) => at)).size;
      return pairs.slice(0, 1).map(({ expected, got }) => ({ expected, got, count }));
    })
    .sort((a, b) => b.count - a.count);
}

export function routingSummary(attempts: RoutingAttempt[], model: boolean) {
  const quality = (some: RoutingAttempt[]) => ({
    cases: casesIn(some),
    ...localFigures(some),
    ...endFigures(some, model),
  });

  return {
    figures: { ...quality(attempts), ...costFigures(attempts) },
    byKind: figuresBy(attempts, ({ asked }) => asked.kind, quality),
    byLanguage: figuresBy(attempts, ({ asked }) => languageOf(asked.text), quality),
    confused: confusions(attempts, model),
    results: resultsOf(attempts, (one) => ({
      text: one.asked.text,
      outcome: outcomeOf(one, model),
      right: isRight(one),
      problem: one.error,
    })),
  };
}

/** The naive way has no local stage. */
export function naiveRoutingFigures(attempts: RoutingAttempt[]) {
  const { fallbacks: _, ...figures } = endFigures(attempts, true);
  return { cases: casesIn(attempts), ...figures, ...costFigures(attempts) };
}
