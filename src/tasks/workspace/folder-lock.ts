// One task at a time works in a shared folder. A run holds it until it ends, through any wait for a person, so the
// lock is a column of the run and no crash can leave it behind.

import type { Db, Tx } from '../../store/schema.ts';
import { isWithin } from '../../tools/confine.ts';
import { PutBack } from '../runner/put-back.ts';
import type { Run } from '../runs.ts';
import { OPEN_STATES } from '../states.ts';

const RETRY_MS = 500;

export async function lockFolder(tx: Tx, { id, task }: Run, path: string): Promise<void> {
  const holder = await holderOf(tx, path, task);
  if (holder) throw new PutBack({ retryInMs: RETRY_MS }, (w) => w.repo.waitingForFolder(holder));

  await tx.updateTable('runs').set({ holds: path }).where('id', '=', id).execute();
}

/** The other task that is at work in this folder, in one inside it, or in one around it. */
export async function holderOf(db: Db, path: string, task: number): Promise<number | undefined> {
  const runs = await db
    .selectFrom('runs')
    .select(['task_id', 'holds'])
    .where('state', 'in', OPEN_STATES)
    .where('holds', 'is not', null)
    .where('task_id', '!=', task)
    .execute();

  return runs.find(({ holds }) => holds && (isWithin(holds, path) || isWithin(path, holds)))?.task_id;
}
