// The queue as a table of leases. The home's lock lets only one process work on a SQLite store, so a lease
// with another owner is a dead process's. That needs no expiry, no heartbeat and no polling, and a lease
// can never lapse under a slow handler.

import { randomUUID } from 'node:crypto';
import { CompiledQuery, type Selectable } from 'kysely';
import type { Logger } from 'pino';
import { Consumers, type Supply, type Taken } from '../consumer.ts';
import type { Lane, NewJob, Queue, Worker } from '../queue.ts';
import type { Db, JobsTable, Tx } from '../schema.ts';

// These two run a dozen times for each task, so they are written out and not built each time.

/** Leases the oldest jobs that are due and first in their key. By that index, a backlog behind them is never read. */
const TAKE = `
  update jobs set owner = :owner, attempts = attempts + 1
  where id in (
    select id from jobs as job indexed by jobs_lane_id_due_at
    where lane = :lane and due_at <= :now and owner is not :owner
      and label not in (select value from json_each(:left))
      and not exists (select 1 from jobs where lane = job.lane and key = job.key and id < job.id)
    order by id limit :most
  )
  returning *`;

const NEXT = 'select due_at from jobs where lane = ? and due_at > ? order by due_at limit 1';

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

  async take({ lane, others }: Worker, most: number): Promise<Taken[]> {
    const values = { owner: this.owner, lane, now: Date.now(), left: JSON.stringify(others?.() ?? []), most };
    const { rows } = await this.db.executeQuery<Selectable<JobsTable>>(CompiledQuery.raw(TAKE, [values]));
    return rows.map((lease) => this.taken(lease));
  }

  async nextLook({ lane }: Worker, since: number): Promise<number | undefined> {
    const { rows } = await this.db.executeQuery<{ due_at: number }>(CompiledQuery.raw(NEXT, [lane, since]));
    return rows[0]?.due_at;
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
