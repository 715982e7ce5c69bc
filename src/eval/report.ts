// What an evaluation prints and saves, and how one run differs from another.

import { z } from 'zod';
import { InputError } from '../config/yaml.ts';
import { groupBy } from '../contracts/lists.ts';
import { tryJson } from '../contracts/text.ts';
import { type Attempt, type Figures, rounded } from './figures.ts';
import { readInput } from './lines.ts';

export type Evaluation = 'routing' | 'tasks';

export interface CaseResult {
  text: string;
  /** What came of it, in a few words. Where repeats differ, each way that it went. */
  outcome: string;
  /** In every repeat. */
  right: boolean;
  problem?: string;
}

export interface Confusion {
  expected: string | null;
  got: string;
  count: number;
}

export interface Report {
  evaluation: Evaluation;
  /** Whether there was a model to ask. */
  model: boolean;
  repeats: number;
  figures: Figures;
  byKind: Record<string, Figures>;
  byLanguage: Record<string, Figures>;
  confused?: Confusion[];
  results: CaseResult[];
  naive?: Figures;
  against?: Difference;
}

export interface Difference {
  figures: Record<string, { before: number; now: number; change: number }>;
  changed: { text: string; before: string; now: string; is: 'better' | 'worse' | 'different' }[];
  /** Cases that only one of the runs has. */
  added: number;
  removed: number;
}

const saved = z.object({
  evaluation: z.string(),
  figures: z.record(z.string(), z.number().nullable()),
  results: z.array(z.object({ text: z.string(), outcome: z.string(), right: z.boolean() })),
});
type Saved = z.infer<typeof saved>;

export function readSaved(file: string, evaluation: Evaluation): Saved {
  const { data } = saved.safeParse(tryJson(readInput(file)));
  if (data?.evaluation === evaluation) return data;

  throw new InputError(`${file}: expected a file written by skillmoe eval ${evaluation} --save`);
}

export function resultsOf<Tried extends Attempt>(
  attempts: Tried[],
  resultOf: (attempt: Tried) => CaseResult,
): CaseResult[] {
  return [...groupBy(attempts, ({ at }) => at).values()].map((tries) => {
    const results = tries.map(resultOf);

    return {
      text: results[0]?.text ?? '',
      outcome: [...new Set(results.map(({ outcome }) => outcome))].sort().join(' | '),
      right: results.every(({ right }) => right),
      problem: results.find(({ problem }) => problem)?.problem,
    };
  });
}

export function differenceOf(earlier: Saved, later: Saved): Difference {
  const figures = Object.entries(later.figures).flatMap(([name, now]) => {
    const before = earlier.figures[name] ?? null;
    if (before === null || now === null) return [];
    return [[name, { before, now, change: rounded(now - before, 6) }] as const];
  });

  // Cases are paired by their text, since a file gains and loses lines. Those with one text pair in order.
  const unpaired = groupBy(earlier.results, ({ text }) => text);
  const pairs = later.results.flatMap((now) => {
    const before = unpaired.get(now.text)?.shift();
    return before ? { before, now } : [];
  });

  return {
    figures: Object.fromEntries(figures),
    changed: pairs
      .filter(({ before, now }) => before.outcome !== now.outcome || before.right !== now.right)
      .map(({ before, now }) => ({
        text: now.text,
        before: before.outcome,
        now: now.outcome,
        is: before.right === now.right ? 'different' : now.right ? 'better' : 'worse',
      })),
    added: later.results.length - pairs.length,
    removed: earlier.results.length - pairs.length,
  };
}
