// Every change to the roster: who, when and why. Other processes learn of a change from its row.

import type { Db } from '../store/schema.ts';

export interface Change {
  expert: string;
  action: string;
  actor: string;
  /** What it was done to, such as a version or a source. */
  note: string;
  reason?: string;
}

const MOST_SHOWN = 50;

export async function audit(db: Db, { reason = '', ...change }: Change): Promise<void> {
  await db
    .insertInto('audit')
    .values({ ...change, reason, created_at: Date.now() })
    .execute();
}

/** Newest first. It outlives the expert. */
export function historyOf(db: Db, expert: string) {
  return db
    .selectFrom('audit')
    .select(['action', 'actor', 'note', 'reason', 'created_at as at'])
    .where('expert', '=', expert)
    .orderBy('id', 'desc')
    .limit(MOST_SHOWN)
    .execute();
}
