// What one attempt cost, read from the usage rows. Attempts run one at a time, so the new rows are its own.

import { sum } from '../contracts/lists.ts';
import { moneyOf } from '../models/usage.ts';
import type { Db } from '../store/schema.ts';
import type { Spent } from './figures.ts';

/** Marks the present, and returns the way to ask what was spent since. */
export async function startCounting(db: Db): Promise<() => Promise<Spent>> {
  const last = await db.selectFrom('usage').select('id').orderBy('id', 'desc').limit(1).executeTakeFirst();

  return async () => {
    const rows = await db
      .selectFrom('usage')
      .selectAll()
      .where('id', '>', last?.id ?? 0)
      .execute();
    const reviews = rows.filter(({ purpose }) => purpose === 'review');

    return {
      calls: rows.length,
      inputTokens: sum(rows.map((row) => row.input_tokens)),
      outputTokens: sum(rows.map((row) => row.output_tokens)),
      reviewTokens: sum(reviews.map((row) => row.input_tokens + row.output_tokens)),
      cost: rows.some(({ cost }) => cost === null) ? null : moneyOf(sum(rows.map(({ cost }) => cost ?? 0))),
    };
  };
}
