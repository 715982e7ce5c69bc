// The seam through which all work moves. A job is only a pointer to a row, and may run more than once:
// handlers look at the row's state before they act.

import type { Db, Tx } from './schema.ts';

/** Each lane, and the table that its jobs point into. */
export const LANES = {
  command: 'inbox',
  turn: 'inbox',
  saved: 'inbox',
  shortcut: 'runs',
  run: 'runs',
  agent: 'runs',
  errand: 'errands',
  plan: 'runs',
  alarm: 'runs',
  schedule: 'schedules',
  expiry: 'asks',
  memory: 'inbox',
  lesson: 'runs',
  evolution: 'runs',
  delivery: 'outbox',
} as const;

export type Lane = keyof typeof LANES;

export interface NewJob {
  lane: Lane;
  /** The id of the row to work on. */
  subject: number;
  /** Jobs of one lane that share a key run one at a time, in order, across retries too. */
  key?: string;
  delayMs?: number;
  /** Names the worker that it is meant for. The others leave it for as long as they know of that one. */
  label?: string;
}

export interface Job {
  subject: number;
  /** Above 1 when an earlier attempt threw, or died with its process. Putting a job off does not count. */
  attempt: number;
  /** Aborts when the worker is stopping and will wait no longer, or the job has passed to another process. */
  signal: AbortSignal;
  /**
   * Throws if the job has passed to another process, as it does while this one is frozen. Otherwise it stays here for
   * some seconds more and, given a transaction, until that ends.
   */
  hold(db: Db): Promise<void>;
}

/** Returned by a handler that wants its job again later, or by another worker. The job keeps its place in its key. */
export interface PutOff {
  retryInMs: number;
  label?: string;
}

export interface Worker {
  lane: Lane;
  concurrency: number;
  /** The labels of the other workers, whose jobs this one leaves. */
  others?(): string[];
  /** A throw is retried with a growing delay, up to `MAX_ATTEMPTS`. */
  handle(job: Job): Promise<PutOff | undefined>;
  /** Called for a job that ran out of attempts. The job is then removed, and no longer blocks its key. */
  abandon(subject: number): Promise<void>;
}

export const MAX_ATTEMPTS = 8;

export interface Queue {
  /** The job exists if, and only if, the transaction commits. */
  enqueue(tx: Tx, job: NewJob): Promise<void>;
  work(worker: Worker): void;
  /** Takes no more jobs from these lanes, gives those in hand `graceMs` to finish, then aborts them. */
  stop(lanes: Lane[], graceMs: number): Promise<void>;
  /** Every job that has not ended, in order, as it would be enqueued now. */
  pending(db: Db): Promise<NewJob[]>;
}
