// The queue as a table of leases. The home's lock lets only one process work on a SQLite store, so a lease
// with another owner is a dead process's. That needs no expiry, no heartbeat and no polling, and a lease
// can never lapse under a slow handler.

import { randomUUID } from 'node:crypto';
import type { Selectable } from 'kysely';
import type { Logger } from 'pino';
import { Consumers, type Supply, type Taken } from './consumer.ts';
import type { Lane, NewJob, Queue, Worker } from './queue.ts';
import type { Db, JobsTable, Tx } from './schema.ts';

export class SqliteQueue implements Queue, Supply {
  private readonly owner = randomUUID();
  private readonly consumers: Consumers;

  constructor(
    private readonly db: Db,
    log: Logger,
  ) {
    this.consumers = new Consumers(this, db, log);
  }

  async enqueue(tx: Tx, { lane, subject, key, delayMs = 0, label = '' }: NewJob): Promise<void> {
    await tx
      .insertInto('jobs')
      .values({ lane, subject, key, label, due_at: Date.now() + delayMs, attempts: 0 })
      .execute();

    // The consumer's query waits for the one connection, and so runs after this transaction has ended.
    this.consumers.wake(lane);
  }

  work(worker: Worker): void {
    this.consumers.add(worker);
  }

  stop(lanes: Lane[], graceMs: number): Promise<void> {
    return this.consumers.stop(lanes, graceMs);
  }

  async pending(db: Db): Promise<NewJob[]> {
    const rows = await db.selectFrom('jobs').selectAll().orderBy('id').execute();

    return rows.map(({ lane, subject, key, label, due_at }) => ({
      lane,
      subject,
      key: key ?? undefined,
      label: label || undefined,
      delayMs: Math.max(due_at - Date.now(), 0),
    }));
  }

  async take(worker: Worker, most: number): Promise<Taken[]> {
    const due = this.heads(worker).select('job.id').where('job.due_at', '<=', Date.now());
    const leases = await this.db
      .updateTable('jobs')
      .set((job) => ({ owner: this.owner, attempts: job('attempts', '+', 1) }))
      .where('id', 'in', due.orderBy('job.id').limit(most))
      .returningAll()
      .execute();

    return leases.map((lease) => this.taken(lease));
  }

  async nextLook(worker: Worker, since: number): Promise<number | undefined> {
    const next = await this.heads(worker)
      .select('job.due_at')
      .where('job.due_at', '>', since)
      .orderBy('job.due_at')
      .limit(1)
      .executeTakeFirst();
    return next?.due_at;
  }

  /** The worker's jobs that it does not hold, and that are first in their key. */
  private heads({ lane, others }: Worker) {
    const left = others?.() ?? [];

    return this.db
      .selectFrom('jobs as job')
      .where('job.lane', '=', lane)
      .$if(left.length > 0, (jobs) => jobs.where('job.label', 'not in', left))
      .where((job) => job.or([job('job.owner', 'is', null), job('job.owner', '!=', this.owner)]))
      .where(({ not, exists, selectFrom }) =>
        not(
          exists(
            selectFrom('jobs as earlier')
              .select('earlier.id')
              .whereRef('earlier.lane', '=', 'job.lane')
              .whereRef('earlier.key', '=', 'job.key')
              .whereRef('earlier.id', '<', 'job.id'),
          ),
        ),
      );
  }

  private taken({ id, subject, attempts }: Selectable<JobsTable>): Taken {
    return {
      subject,
      attempt: attempts,
      abort: new AbortController(),
      hold: async () => {},
      remove: () => this.db.deleteFrom('jobs').where('id', '=', id).execute(),
      giveBack: ({ retryInMs, label }, counts) =>
        this.db
          .updateTable('jobs')
          .set({
            owner: null,
            label,
            due_at: Date.now() + Math.ceil(retryInMs),
            attempts: counts ? attempts : attempts - 1,
          })
          .where('id', '=', id)
          .execute(),
    };
  }
}
