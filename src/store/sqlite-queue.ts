// The queue as a table of leases. The home's lock lets only one process work on a SQLite store, so a lease
// with another owner is a dead process's. That needs no expiry, no heartbeat and no polling, and a lease
// can never lapse under a slow handler.

import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { Selectable } from 'kysely';
import type { Logger } from 'pino';
import { type Lane, MAX_ATTEMPTS, type NewJob, type Queue, type Worker } from './queue.ts';
import type { Db, JobsTable, Tx } from './schema.ts';
import { taskOfJob } from './subjects.ts';

type Lease = Selectable<JobsTable>;

const FIRST_RETRY_MS = 100;
const STORE_RETRY_MS = 1000;
const LONGEST_TIMER_MS = 3_600_000;

export class SqliteQueue implements Queue {
  private readonly owner = randomUUID();
  private consumers: Consumer[] = [];

  constructor(
    private readonly db: Db,
    private readonly log: Logger,
  ) {}

  async enqueue(tx: Tx, { lane, subject, key, delayMs = 0, label = '' }: NewJob): Promise<void> {
    await tx
      .insertInto('jobs')
      .values({ lane, subject, key, label, due_at: Date.now() + delayMs, attempts: 0 })
      .execute();

    // The consumer's query waits for the one connection, and so runs after this transaction has ended.
    for (const consumer of this.consumers) if (consumer.worker.lane === lane) consumer.wake();
  }

  work(worker: Worker): void {
    const consumer = new Consumer(worker, this.owner, this.db, this.log.child({ lane: worker.lane }));
    this.consumers.push(consumer);
    consumer.wake();
  }

  async stop(lanes: Lane[], graceMs: number): Promise<void> {
    const stopping = this.consumers.filter(({ worker }) => lanes.includes(worker.lane));
    this.consumers = this.consumers.filter((consumer) => !stopping.includes(consumer));
    await Promise.all(stopping.map((consumer) => consumer.stop(graceMs)));
  }
}

/** Feeds one worker. */
class Consumer {
  private readonly inHand = new Set<Promise<void>>();
  private readonly abort = new AbortController();
  private filling = Promise.resolve();
  private woken = false;
  private stopped = false;
  private timer?: NodeJS.Timeout;

  constructor(
    readonly worker: Worker,
    private readonly owner: string,
    private readonly db: Db,
    private readonly log: Logger,
  ) {
    setMaxListeners(0, this.abort.signal);
  }

  wake(): void {
    if (this.woken) return;
    this.woken = true;

    this.filling = this.filling
      .then(() => this.fill())
      .catch((err) => {
        this.log.error({ err }, 'could not read the queue');
        this.wakeIn(STORE_RETRY_MS);
      });
  }

  async stop(graceMs: number): Promise<void> {
    this.stopped = true;
    await this.filling;
    clearTimeout(this.timer);

    const deadline = setTimeout(() => this.abort.abort(), graceMs);
    await Promise.all(this.inHand);
    clearTimeout(deadline);
  }

  private async fill(): Promise<void> {
    this.woken = false;
    const room = this.worker.concurrency - this.inHand.size;
    if (this.stopped || room === 0) return;

    const now = Date.now();
    const leases = await this.db
      .updateTable('jobs')
      .set((job) => ({ owner: this.owner, attempts: job('attempts', '+', 1) }))
      .where(
        'id',
        'in',
        this.heads().select('job.id').where('job.due_at', '<=', now).orderBy('job.id').limit(room),
      )
      .returningAll()
      .execute();

    for (const lease of leases) {
      const work = this.attempt(lease).finally(() => {
        this.inHand.delete(work);
        this.wake();
      });
      this.inHand.add(work);
    }

    const next = await this.heads()
      .select('job.due_at')
      .where('job.due_at', '>', now)
      .orderBy('job.due_at')
      .limit(1)
      .executeTakeFirst();
    if (next) this.wakeIn(next.due_at - Date.now());
  }

  /** This worker's jobs that it does not hold, and that are first in their key. */
  private heads() {
    return this.db
      .selectFrom('jobs as job')
      .where('job.lane', '=', this.worker.lane)
      .where('job.label', '=', this.worker.label ?? '')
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

  private async attempt({ id, subject, attempts }: Lease): Promise<void> {
    const release = (delayMs: number, counted: number) =>
      this.db
        .updateTable('jobs')
        .set({ owner: null, due_at: Date.now() + delayMs, attempts: counted })
        .where('id', '=', id);
    let settle: { execute(): Promise<unknown> } = this.db.deleteFrom('jobs').where('id', '=', id);

    try {
      if (attempts > MAX_ATTEMPTS) {
        await this.worker.abandon(subject).catch((err) => this.report('job lost', { err, subject }));
      } else {
        const putOff = await this.worker.handle({ subject, attempt: attempts, signal: this.abort.signal });
        if (putOff) settle = release(Math.ceil(putOff.retryInMs), attempts - 1);
      }
    } catch (err) {
      await this.report('job failed', { err, subject, attempts });
      settle = release(attempts < MAX_ATTEMPTS ? FIRST_RETRY_MS * 2 ** (attempts - 1) : 0, attempts);
    }

    await this.persist(() => settle.execute());
  }

  private async report(
    what: string,
    facts: { err: unknown; subject: number; attempts?: number },
  ): Promise<void> {
    // The store itself may be what failed.
    const task = await taskOfJob(this.db, this.worker.lane, facts.subject).catch(() => undefined);
    this.log.error({ task, ...facts }, what);
  }

  /** A lease that stayed ours would block its key until a restart, so outlast a full disk or a busy store. */
  private async persist(write: () => Promise<unknown>): Promise<void> {
    for (;;) {
      try {
        await write();
        return;
      } catch (err) {
        this.log.error({ err }, 'could not write to the queue');
        if (this.stopped) return;
        await new Promise((resolve) => setTimeout(resolve, STORE_RETRY_MS));
      }
    }
  }

  private wakeIn(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.wake(), Math.min(Math.max(delayMs, 1), LONGEST_TIMER_MS));
  }
}
