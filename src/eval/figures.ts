// The arithmetic that both evaluations share.

import { groupBy, sum } from '../contracts/lists.ts';

/** By name. Null where there was nothing to measure. */
export type Figures = Record<string, number | null>;

export interface Spent {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** The part of both that went on review. */
  reviewTokens: number;
  /** In the currency of the prices. Null where a call had no price. */
  cost: number | null;
}

export const NOTHING_SPENT: Spent = { calls: 0, inputTokens: 0, outputTokens: 0, reviewTokens: 0, cost: 0 };

/** One case, run once. */
export interface Attempt {
  /** The place of its case among the cases. */
  at: number;
  ms: number;
  spent: Spent;
}

export function rounded(value: number, digits: number): number {
  return Number(value.toFixed(digits));
}

export function percent<Item>(items: Item[], holds: (item: Item) => boolean): number | null {
  return items.length > 0 ? rounded((100 * items.filter(holds).length) / items.length, 1) : null;
}

/** By nearest rank, so that it is a value that was seen. */
function percentile(values: number[], share: number): number | null {
  const value = values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
  return value === undefined ? null : rounded(value, 2);
}

export function figuresBy<Item>(
  items: Item[],
  nameOf: (item: Item) => string | undefined,
  figuresOf: (items: Item[]) => Figures,
): Record<string, Figures> {
  const groups = [...groupBy(items, (item) => nameOf(item) ?? 'other')];
  return Object.fromEntries(groups.map(([name, group]) => [name, figuresOf(group)]));
}

export function casesIn(attempts: Attempt[]): number {
  return new Set(attempts.map(({ at }) => at)).size;
}

/** A count for one pass over the cases, so that runs with more or fewer repeats can be compared. */
export function perPass(total: number, attempts: Attempt[], digits = 1): number {
  return rounded((total * casesIn(attempts)) / attempts.length, digits);
}

/** The share of cases that came out the same every time. */
export function stability<Tried extends Attempt>(attempts: Tried[], outcomeOf: (one: Tried) => string) {
  const cases = [...groupBy(attempts, ({ at }) => at).values()];
  if (cases.length === attempts.length) return null;

  return percent(cases, (tries) => new Set(tries.map(outcomeOf)).size === 1);
}

export function costFigures(attempts: Attempt[]) {
  const total = (key: keyof Spent) => sum(attempts.map(({ spent }) => spent[key] ?? 0));
  const times = attempts.map(({ ms }) => ms);
  const priced = attempts.every(({ spent }) => spent.cost !== null);

  return {
    modelCalls: perPass(total('calls'), attempts),
    inputTokens: perPass(total('inputTokens'), attempts, 0),
    outputTokens: perPass(total('outputTokens'), attempts, 0),
    inputTokensPerCall: total('calls') > 0 ? Math.round(total('inputTokens') / total('calls')) : null,
    tokensPerCase: Math.round((total('inputTokens') + total('outputTokens')) / attempts.length),
    cost: priced ? perPass(total('cost'), attempts, 6) : null,
    p50Ms: percentile(times, 0.5),
    p95Ms: percentile(times, 0.95),
  };
}

/** Bytes follow tokens more closely than characters do, across English and Chinese. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}
