// What people say to a run that is under way. It is a row, so it reaches the run in whichever process.

import type { Origin } from '../contracts/task.ts';
import { fromJson, toJson } from '../store/json.ts';
import { ownedBy } from '../store/owner.ts';
import type { Tx } from '../store/schema.ts';
import type { Run } from './runs.ts';

export async function addSteering(tx: Tx, run: Run, origin: Origin, text: string): Promise<void> {
  await tx
    .insertInto('steering')
    .values({ ...ownedBy(origin), run_id: run.id, origin: toJson(origin), text })
    .execute();
}

/** What the run has not heard yet, oldest first. It counts as heard once the transaction commits. */
export async function takeSteering(tx: Tx, run: Run): Promise<{ origin: Origin; text: string }[]> {
  const rows = await tx
    .updateTable('steering')
    .set({ heard: 1 })
    .where('run_id', '=', run.id)
    .where('heard', '=', 0)
    .returning(['id', 'origin', 'text'])
    .execute();

  return rows.sort((a, b) => a.id - b.id).map(({ origin, text }) => ({ origin: fromJson(origin), text }));
}
