// The seam through which all work moves. A job is only a pointer to a row, and may run more than once:
// handlers look at the row's state before they act.

import type { Tx } from './schema.ts';

export type Lane =
  | 'command'
  | 'turn'
  | 'saved'
  | 'shortcut'
  | 'run'
  | 'agent'
  | 'plan'
  | 'alarm'
  | 'schedule'
  | 'expiry'
  | 'memory'
  | 'lesson'
  | 'evolution'
  | 'delivery';

export interface NewJob {
  lane: Lane;
  /** The id of the row to work on. */
  subject: number;
  /** Jobs of one lane that share a key run one at a time, in order, across retries too. */
  key?: string;
  delayMs?: number;
  /** Only a worker with this label takes the job. */
  label?: string;
}

export interface Job {
  subject: number;
  /** Above 1 when an earlier attempt threw, or died with its process. Putting a job off does not count. */
  attempt: number;
  /** Aborts when the worker is stopping and will wait no longer. */
  signal: AbortSignal;
}

/** Returned by a handler that wants its job again later. The job keeps its place in its key. */
export interface PutOff {
  retryInMs: number;
}

export interface Worker {
  lane: Lane;
  label?: string;
  concurrency: number;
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
}
