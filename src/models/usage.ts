// What each model call cost, and whose it was.

import type { ModelConfig } from '../contracts/config.ts';
import { dayOf } from '../contracts/text.ts';
import { DAY_MS } from '../contracts/units.ts';
import { type Owner, ownedBy } from '../store/owner.ts';
import type { Db, Schema } from '../store/schema.ts';
import type { Reached } from './budgets.ts';

export interface Spender {
  owner: Owner;
  run?: number;
  task?: number;
  expert?: string;
  /** A limit that its plan sets, if that is used up. */
  allowance?(): Promise<Reached | undefined>;
}

export interface Spend {
  /** Null, among experts, for the main agent. */
  name: string | null;
  calls: number;
  tokens: number;
  /** In the currency of the prices. Null where no call had a price. */
  cost: number | null;
}

export type UsageReport = Record<'experts' | 'models' | 'people', Spend[]>;

export async function recordUsage(
  db: Db,
  { owner, run, task, expert, purpose }: Spender & Pick<Schema['usage'], 'purpose'>,
  { model, price }: Pick<ModelConfig, 'model' | 'price'>,
  { inputTokens, outputTokens }: { inputTokens: number; outputTokens: number },
  day: string,
): Promise<void> {
  await db
    .insertInto('usage')
    .values({
      ...ownedBy(owner),
      day,
      run_id: run,
      task_id: task,
      expert,
      purpose,
      model,
      // A server may estimate them.
      input_tokens: Math.round(inputTokens),
      output_tokens: Math.round(outputTokens),
      cost: price && Math.round(inputTokens * price.input + outputTokens * price.output),
    })
    .execute();
}

/** A stored cost, or a sum of them, in the currency of the prices. The store keeps millionths, so that sums are exact. */
export function moneyOf(cost: number | string | bigint | null): number {
  return Number(cost) / 1e6;
}

/** A sum over no rows is null. */
export function totals(db: Db) {
  return db
    .selectFrom('usage')
    .select(({ fn, eb, ref }) => [
      fn.countAll().as('calls'),
      fn.sum<number | string | null>(eb('input_tokens', '+', ref('output_tokens'))).as('tokens'),
      fn.sum<number | string | null>('cost').as('cost'),
    ]);
}

/** Today and the days before it, most tokens first. */
export async function usageReport(db: Db, days: number, timeZone: string | undefined): Promise<UsageReport> {
  const since = dayOf(Date.now() - (days - 1) * DAY_MS, timeZone);

  async function by(column: 'expert' | 'model' | 'author'): Promise<Spend[]> {
    const rows = await totals(db)
      .select(`${column} as name`)
      .where('day', '>=', since)
      .groupBy(column)
      .orderBy(column, (order) => order.nullsFirst())
      .execute();

    return rows
      .map(({ name, calls, tokens, cost }) => ({
        name,
        calls: Number(calls),
        tokens: Number(tokens),
        cost: cost === null ? null : moneyOf(cost),
      }))
      .sort((a, b) => b.tokens - a.tokens);
  }
  return { experts: await by('expert'), models: await by('model'), people: await by('author') };
}
