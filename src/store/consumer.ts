// What a queue does on either database: it keeps each worker fed up to its concurrency, retries what throws, and
// gives up in the end.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { HOUR_MS } from '../contracts/units.ts';
import { StoreDown } from './down.ts';
import { type Job, LANES, type Lane, MAX_ATTEMPTS, type PutOff, type Worker } from './queue.ts';
import type { Db } from './schema.ts';

/** A job in this process's hands. Once it has passed to another, giving it back or removing it does nothing. */
export interface Taken extends Omit<Job, 'signal'> {
  abort: AbortController;
  giveBack(putOff: PutOff, counts: boolean): Promise<unknown>;
  remove(): Promise<unknown>;
}

/** Where a queue keeps its jobs. */
export interface Supply {
  /** Up to `most` jobs that are due, and first in their key. */
  take(worker: Worker, most: number): Promise<Taken[]>;
  /** When to look again even if nothing wakes the worker. */
  nextLook(worker: Worker, since: number): Promise<number | undefined>;
}

const FIRST_RETRY_MS = 100;
const STORE_RETRY_MS = 1000;
const LONGEST_TIMER_MS = HOUR_MS;

export class Consumers {
  private all: Consumer[] = [];

  constructor(
    private readonly supply: Supply,
    private readonly db: Db,
    private readonly log: Logger,
  ) {}

  add(worker: Worker): void {
    const consumer = new Consumer(worker, this.supply, this.db, this.log.child({ lane: worker.lane }));
    this.all.push(consumer);
    consumer.wake();
  }

  wake(lane: string): void {
    for (const consumer of this.all) if (consumer.worker.lane === lane) consumer.wake();
  }

  async stop(lanes: Lane[], graceMs: number): Promise<void> {
    const stopping = this.all.filter(({ worker }) => lanes.includes(worker.lane));
    this.all = this.all.filter((consumer) => !stopping.includes(consumer));
    await Promise.all(stopping.map((consumer) => consumer.stop(graceMs)));
  }
}

/** Feeds one worker. */
class Consumer {
  private readonly inHand = new Map<Taken, Promise<void>>();
  private filling = Promise.resolve();
  private woken = false;
  private stopped = false;
  /** An outage is logged once, and not every second. */
  private failing = false;
  private timer?: NodeJS.Timeout;

  constructor(
    readonly worker: Worker,
    private readonly supply: Supply,
    private readonly db: Db,
    private readonly log: Logger,
  ) {}

  wake(): void {
    if (this.woken) return;
    this.woken = true;

    this.filling = this.filling
      .then(() => this.fill())
      .catch((err) => {
        if (!this.failing) this.log.error({ err }, 'could not read the queue');
        this.failing = true;
        this.wakeIn(STORE_RETRY_MS);
      });
  }

  async stop(graceMs: number): Promise<void> {
    this.stopped = true;
    await this.filling;
    clearTimeout(this.timer);

    const deadline = setTimeout(() => {
      for (const job of this.inHand.keys()) job.abort.abort();
    }, graceMs);
    await Promise.all(this.inHand.values());
    clearTimeout(deadline);
  }

  private async fill(): Promise<void> {
    this.woken = false;
    const room = this.worker.concurrency - this.inHand.size;
    if (this.stopped || room === 0) return;

    const began = Date.now();
    for (const job of await this.supply.take(this.worker, room)) {
      const work = this.attempt(job).finally(() => {
        this.inHand.delete(job);
        this.wake();
      });
      this.inHand.set(job, work);
    }

    this.failing = false;
    const next = await this.supply.nextLook(this.worker, began);
    if (next) this.wakeIn(next - Date.now());
  }

  private async attempt({ subject, attempt, abort, hold, giveBack, remove }: Taken): Promise<void> {
    let settle = remove;

    try {
      if (attempt > MAX_ATTEMPTS) {
        await this.abandon(subject);
      } else {
        const putOff = await this.worker.handle({ subject, attempt, signal: abort.signal, hold });
        if (putOff) settle = () => giveBack(putOff, false);
      }
    } catch (err) {
      await this.report('job failed', { err, subject, attempts: attempt });
      const retryInMs = attempt < MAX_ATTEMPTS ? FIRST_RETRY_MS * 2 ** (attempt - 1) : 0;
      settle = () => giveBack({ retryInMs }, true);
    }

    await this.persist(settle);
  }

  /** While the store is down nobody can be told, so the job stays until they can. */
  private async abandon(subject: number): Promise<void> {
    try {
      await this.worker.abandon(subject);
    } catch (err) {
      if (err instanceof StoreDown) throw err;
      await this.report('job lost', { err, subject });
    }
  }

  private async report(
    what: string,
    facts: { err: unknown; subject: number; attempts?: number },
  ): Promise<void> {
    // The store itself may be what failed.
    const task = await taskOfJob(this.db, this.worker.lane, facts.subject).catch(() => undefined);
    this.log.error({ task, ...facts }, what);
  }

  /** A job that stayed ours would block its key until a restart, so outlast a full disk or a busy store. */
  private async persist(write: () => Promise<unknown>): Promise<void> {
    for (;;) {
      try {
        await write();
        return;
      } catch (err) {
        this.log.error({ err }, 'could not write to the queue');
        if (this.stopped) return;
        await sleep(STORE_RETRY_MS);
      }
    }
  }

  private wakeIn(delayMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.wake(), Math.min(Math.max(delayMs, 1), LONGEST_TIMER_MS));
  }
}

/** The number of the task that a job is about, as people know it. */
async function taskOfJob(db: Db, lane: Lane, subject: number): Promise<number | undefined> {
  const table = LANES[lane];
  if (table === 'schedules') return undefined;

  const task = await db
    .selectFrom('tasks')
    .select(['id', 'root_id'])
    .where('id', '=', db.selectFrom(table).select('task_id').where('id', '=', subject))
    .executeTakeFirst();
  return task?.root_id ?? task?.id;
}
