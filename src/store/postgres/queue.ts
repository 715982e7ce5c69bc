// The queue on pg-boss, with a strict FIFO queue for each lane. A process keeps its jobs by a heartbeat, and loses
// them ten seconds after it dies or freezes. No job ever reaches pg-boss's failed state, which would block its key:
// attempts are counted here, and a job that has had its last is deleted.

import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { type Job as BossJob, fromKysely, PgBoss } from 'pg-boss';
import type { Logger } from 'pino';
import { Consumers, type Supply, type Taken } from '../consumer.ts';
import { LANES, type Lane, type NewJob, type PutOff, type Queue, type Worker } from '../queue.ts';
import type { Db, Tx } from '../schema.ts';

interface Data {
  subject: number;
  /** How many of its returns to the queue were not failures. */
  putOff: number;
}

const SCHEMA = 'skillmoe_queue';
export const JOBS = `${SCHEMA}.job`;
const CHANNEL = 'skillmoe_jobs';
const CONNECTIONS = 3;
const BEAT_EVERY_MS = 2500;
const STALE_MS = 5000;
/** Nothing announces a job that falls due, or one that a dead process leaves. */
const LOOK_EVERY_MS = 1500;
const DAY_SECONDS = 86_400;

const SETTINGS = {
  policy: 'key_strict_fifo',
  heartbeatSeconds: 10,
  expireInSeconds: 14 * DAY_SECONDS,
  retentionSeconds: 3650 * DAY_SECONDS,
  retryLimit: 2 ** 30,
  retryDelay: 0,
};

export class PostgresQueue implements Queue, Supply {
  private readonly consumers: Consumers;
  private readonly inHand = new Map<BossJob<Data>, AbortController>();
  /** When the jobs that this process put off are due, by lane. */
  private readonly due = new Map<string, number[]>();
  private listening?: Promise<{ close(): Promise<void> } | undefined>;
  private heart?: NodeJS.Timeout;

  private constructor(
    private readonly boss: PgBoss,
    private readonly db: Db,
    private readonly log: Logger,
  ) {
    this.consumers = new Consumers(this, db, log);
  }

  /** pg-boss has connections of its own, so that no heartbeat waits behind a transaction. */
  static async open(connectionString: string, db: Db, log: Logger): Promise<PostgresQueue> {
    const boss = new PgBoss({
      connectionString,
      application_name: 'skillmoe queue',
      schema: SCHEMA,
      max: CONNECTIONS,
      schedule: false,
      superviseIntervalSeconds: 2,
      monitorIntervalSeconds: 2,
      openTelemetry: { enabled: false },
    });
    boss.on('error', ({ message }) => log.warn(`the queue cannot reach the store: ${message}`));

    await boss.start();
    const known = new Set((await boss.getQueues()).map(({ name }) => name));
    for (const lane of Object.keys(LANES)) if (!known.has(lane)) await boss.createQueue(lane, SETTINGS);

    return new PostgresQueue(boss, db, log);
  }

  async enqueue(tx: Tx, { lane, subject, key, delayMs = 0, label }: NewJob): Promise<void> {
    const id = randomUUID();
    const data: Data = { subject, putOff: 0 };

    await this.boss.send(lane, data, {
      id,
      singletonKey: key ?? id,
      db: fromKysely(tx),
      ...placing({ retryInMs: delayMs, label }),
    });

    // pg-boss dates a job by the start of its transaction, which may have waited for its lock since. The job would
    // then fall due early, and pass those that were committed meanwhile.
    await sql`
      with dated as (
        update ${sql.table(JOBS)}
        set created_on = statement_timestamp(), start_after = statement_timestamp() + (start_after - now())
        where name = ${lane} and id = ${id}
      )
      select pg_notify(${CHANNEL}, ${lane}) where ${delayMs <= 0}`.execute(tx);
  }

  work(worker: Worker): void {
    this.heart ??= setInterval(() => void this.beat(), BEAT_EVERY_MS);
    this.listening ??= this.listen();
    this.consumers.add(worker);
  }

  stop(lanes: Lane[], graceMs: number): Promise<void> {
    return this.consumers.stop(lanes, graceMs);
  }

  async close(): Promise<void> {
    clearInterval(this.heart);
    await (await this.listening)?.close();
    await this.boss.stop({ graceful: false });
  }

  pending(db: Db): Promise<NewJob[]> {
    return pendingJobs(db);
  }

  async take({ lane, others }: Worker, batchSize: number): Promise<Taken[]> {
    const jobs = await this.boss.fetch<Data>(lane, { batchSize, ignoreGroups: others?.() });
    return jobs.map((job) => this.taken(job));
  }

  async nextLook({ lane }: Worker, since: number): Promise<number> {
    const ahead = (this.due.get(lane) ?? []).filter((time) => time > since);
    this.due.set(lane, ahead);
    return ahead.reduce((first, time) => Math.min(first, time), Date.now() + LOOK_EVERY_MS);
  }

  /** pg-boss knows an attempt by its retry count, and refuses one that is not the latest. */
  private taken(job: BossJob<Data>): Taken {
    const { name, data, retryCount } = job;
    const abort = new AbortController();
    this.inHand.set(job, abort);

    return {
      subject: data.subject,
      attempt: retryCount - data.putOff + 1,
      abort,

      hold: (db) => this.hold(db, job, abort),
      remove: async () => {
        await this.boss.deleteJob(name, job);
        this.inHand.delete(job);
      },
      giveBack: async (putOff, counts) => {
        await this.db.transaction().execute((tx) => this.requeue(tx, job, putOff, counts));
        this.inHand.delete(job);
        this.due.get(name)?.push(Date.now() + putOff.retryInMs);
      },
    };
  }

  private async hold(db: Db, job: BossJob<Data>, abort: AbortController): Promise<void> {
    const asked = performance.now();
    const { affected } = await this.boss.touch(job.name, job, { db: fromKysely(db) });
    if (affected === 0) throw lose(abort);

    // The process may have been frozen since the store said yes.
    if (performance.now() - asked > STALE_MS) await this.hold(db, job, abort);
  }

  /** Only a job that has failed and waits for its retry keeps the head of its key. */
  private async requeue(tx: Tx, job: BossJob<Data>, putOff: PutOff, counts: boolean): Promise<void> {
    const { id, name, data } = job;
    const db = fromKysely(tx);

    const { affected } = await this.boss.fail(name, job, null, { db });
    if (affected === 0) return;

    const next: Data = { ...data, putOff: data.putOff + (counts ? 0 : 1) };
    await this.boss.update(name, next, { id, db, ...placing(putOff) });
    if (putOff.retryInMs <= 0) await sql`select pg_notify(${CHANNEL}, ${name})`.execute(tx);
  }

  private async beat(): Promise<void> {
    const held = [...this.inHand];

    for (const lane of new Set(held.map(([{ name }]) => name))) {
      const own = held.filter(([{ name }]) => name === lane);
      const jobs = own.map(([job]) => job);
      const answer = await this.boss.touch(lane, jobs).catch(() => undefined);

      for (const [{ id }, abort] of own) if (answer?.settled?.includes(id) === false) lose(abort);
    }
  }

  /** Without notice of new jobs they are still found, only later. */
  private async listen() {
    const wake = (lane: string) => this.consumers.wake(lane);

    return this.boss
      .getDb()
      .listen?.(CHANNEL, wake, () => Object.keys(LANES).forEach(wake))
      .catch((err) => void this.log.warn({ err }, 'could not listen for new jobs'));
  }
}

/** pg-boss lists jobs only by pages and by queue, and a backup needs them all from its one snapshot. */
export async function pendingJobs(db: Db): Promise<NewJob[]> {
  const { rows } = await sql<Required<NewJob>>`
    select name as lane, (data ->> 'subject')::bigint as subject,
      nullif(singleton_key, id::text) as key, group_id as label,
      greatest(extract(epoch from start_after - now()) * 1000, 0)::bigint as "delayMs"
    from ${sql.table(JOBS)} order by created_on, id`.execute(db);

  return rows.map(({ key, label, ...job }) => ({
    ...job,
    key: key ?? undefined,
    label: label ?? undefined,
  }));
}

function placing({ retryInMs, label }: PutOff) {
  return {
    ...(retryInMs > 0 && { startAfter: retryInMs / 1000 }),
    ...(label && { group: { id: label } }),
  };
}

function lose(abort: AbortController): Error {
  const error = new Error('the job has passed to another process');
  abort.abort(error);
  return error;
}
