// Limits on what is spent, checked before each call. A call that is under way is never cut short.

import type { Config } from '../contracts/config.ts';
import { dayOf } from '../contracts/text.ts';
import type { Db } from '../store/schema.ts';
import { moneyOf, type Spender, totals } from './usage.ts';

export type Budget = keyof Config['budgets'];

export interface Reached {
  budget: Budget | 'plan' | 'step';
  unit: 'tokens' | 'money';
  limit: number;
  /** What a top-up would add. Only a task's own budget takes one. */
  more?: number;
}

/** Each top-up adds this share of a task's budget. */
const TOP_UP = 0.5;

/** The first budget that is used up, if any is. */
export async function budgetReached(
  db: Db,
  { budgets, timezone }: Pick<Config, 'budgets' | 'timezone'>,
  { owner, task }: Spender,
) {
  const today = totals(db).where('day', '=', dayOf(Date.now(), timezone));
  const spending = {
    day: today,
    person: today.where('author', '=', owner.author),
    task: totals(db).where('task_id', '=', task ?? 0),
  };

  for (const budget of ['day', 'person', 'task'] as const) {
    const limits = budgets[budget];
    if ((!limits.tokens && !limits.money) || (budget === 'task' && !task)) continue;

    const spent = await spending[budget].executeTakeFirstOrThrow();
    const scale = budget === 'task' ? 1 + TOP_UP * (await topUpsOf(db, task)) : 1;
    const used = { tokens: Number(spent.tokens), money: moneyOf(spent.cost) };

    for (const unit of ['money', 'tokens'] as const) {
      const limit = (limits[unit] ?? Number.POSITIVE_INFINITY) * scale;
      if (used[unit] >= limit)
        return { budget, unit, limit, more: (limit / scale) * TOP_UP } satisfies Reached;
    }
  }
  return undefined;
}

async function topUpsOf(db: Db, task = 0): Promise<number> {
  return (
    (await db.selectFrom('tasks').select('top_ups').where('id', '=', task).executeTakeFirst())?.top_ups ?? 0
  );
}
