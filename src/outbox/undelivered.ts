// Messages that a platform has refused, or has not taken yet. They are kept, for an admin to retry or drop.

import type { Queue } from '../store/queue.ts';
import type { Db, Tx } from '../store/schema.ts';

/** Never the text, which is its own chat's. */
export function undelivered(db: Db) {
  return db
    .selectFrom('outbox')
    .select(['id', 'scope', 'task_id', 'state', 'error', 'created_at'])
    .where('state', 'in', ['pending', 'failed'])
    .where('error', 'is not', null)
    .orderBy('id')
    .execute();
}

/** Queues failed messages again, all of them if there is no `id`, and returns how many. */
export async function redeliver(tx: Tx, queue: Queue, id?: number): Promise<number> {
  const failed = tx
    .updateTable('outbox')
    .set({ state: 'pending', failures: 0, error: null, retried_at: Date.now() })
    .where('state', '=', 'failed');
  const rows = await (id ? failed.where('id', '=', id) : failed).returning(['id', 'conversation']).execute();

  for (const { id: subject, conversation } of rows.sort((a, b) => a.id - b.id)) {
    await queue.enqueue(tx, { lane: 'delivery', subject, key: conversation });
  }
  return rows.length;
}

/** Gives up on undelivered messages, all of them if there is no `id`, and returns how many. */
export async function discard(tx: Tx, id?: number): Promise<number> {
  const ids = (await undelivered(tx)).map((row) => row.id).filter((each) => !id || each === id);
  if (ids.length > 0)
    await tx.updateTable('outbox').set({ state: 'dropped' }).where('id', 'in', ids).execute();
  return ids.length;
}
