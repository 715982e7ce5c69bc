import type { Transcript } from '../../contracts/executor.ts';
import { fromJson, toJson } from '../../store/json.ts';
import { ownedBy } from '../../store/owner.ts';
import type { Db, Tx } from '../../store/schema.ts';
import { takeSteering } from '../steering.ts';
import type { Lease } from './lease.ts';

/** `onHeard` runs when the user has said something, before the executor is told. */
export async function openTranscript(
  db: Db,
  lease: Lease,
  onHeard: () => Promise<void>,
): Promise<Transcript> {
  const { run } = lease;
  const rows = await db
    .selectFrom('transcripts')
    .select(['run_id', 'entry'])
    .where('task_id', '=', run.task)
    .orderBy('id')
    .execute();

  async function append(tx: Tx, entries: unknown[]): Promise<void> {
    for (const entry of entries) {
      await tx
        .insertInto('transcripts')
        .values({ ...ownedBy(run.origin), task_id: run.task, run_id: run.id, entry: toJson(entry) })
        .execute();
    }
  }

  return {
    earlier: rows.filter(({ run_id }) => run_id !== run.id).map(({ entry }) => fromJson(entry)),
    current: rows.filter(({ run_id }) => run_id === run.id).map(({ entry }) => fromJson(entry)),
    append: (entries) =>
      lease.write(async (tx, now) => {
        await append(tx, entries);
        // The run has moved, so any outage is over.
        if (now.outage?.since)
          await tx
            .updateTable('runs')
            .set({ outage: toJson({}) })
            .where('id', '=', run.id)
            .execute();
      }),

    async hear(toEntry) {
      const heard = await lease.write(async (tx) => {
        const entries = (await takeSteering(tx, run)).map(({ text }) => toEntry(text));
        await append(tx, entries);
        return entries;
      });

      if (heard.length > 0) await onHeard();
      return heard;
    },
  };
}
