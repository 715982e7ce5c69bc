import { LANES, type Worker } from './queue.ts';
import type { Db } from './schema.ts';

const LOOK_AGAIN_MS = 2000;

/**
 * A gateway that lives for one command has no platform, and would cut short whatever it began for one. So
 * its workers leave other people's jobs for the real gateway.
 */
export function localOnly(db: Db, worker: Worker): Worker {
  return {
    lane: worker.lane,
    concurrency: worker.concurrency,
    others: worker.others,
    abandon: (subject) => worker.abandon(subject),

    async handle(job) {
      const row = await db
        .selectFrom(LANES[worker.lane])
        .select('author')
        .where('id', '=', job.subject)
        .executeTakeFirst();
      return !row || row.author.startsWith('local:') ? worker.handle(job) : { retryInMs: LOOK_AGAIN_MS };
    },
  };
}
