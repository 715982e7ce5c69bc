// What the adapters of remote platforms share: one connection that is kept up, and the way in for events.
// Both SDKs can reconnect by themselves, and both give up for good after errors that pass, so that is
// switched off, and a fresh connection is made from here.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Amendment, Inbound, Receive, Status } from '../src/contracts/adapter.ts';

const LONGEST_RETRY_MS = 30_000;
/** A connection that lasted this long was a good one, and the next try comes at once. */
const STEADY_MS = 5000;

export const SILENT_SOCKET = 'The socket went silent: a ping was not answered.';

export const DEADLINES = {
  /** For a new socket to be ready. */
  handshakeMs: 15_000,
  /** For a ping to be answered. */
  pongMs: 10_000,
  /** For all the calls of one look-up. */
  lookUpMs: 4000,
  /** For a file that may have been uploaded to appear. */
  shareMs: 3000,
  /** The first wait before connecting again, which doubles with each failure. */
  retryMs: 250,
};
export type Deadlines = typeof DEADLINES;

export interface Bot {
  id: string;
  name: string;
}

/** What one connection is given, and how it reports. It must end if `signal` aborts. */
export interface Line {
  signal: AbortSignal;
  deadlines: Deadlines;
  log: Logger;
  onReady(): void;
  onFrame(): void;
  onCall(): void;
  /** How many sockets the platform counts for the app, besides this one. */
  onOthers(sockets: number): void;
}

/** What a platform's errors mean. */
interface Errors {
  /** The error in words, with its fix. */
  explain(error: unknown): string;
  /** How long the platform must be left alone after it, and after this many `failures` before it. */
  restMs(error: unknown, failures: number): number;
}

export abstract class Remote {
  protected readonly deadlines: Deadlines;
  private readonly stopping = new AbortController();
  private receive?: Receive;
  private connections = 0;
  private calls = 0;
  private heardAt?: number;
  private problem: string | undefined = 'It is still connecting.';

  constructor(
    protected readonly log: Logger,
    private readonly errors: Errors,
    deadlines: Partial<Deadlines>,
  ) {
    this.deadlines = { ...DEADLINES, ...deadlines };
  }

  /** Calls `onReady` once connected, and settles when the connection is over and its socket closed. */
  protected abstract connect(line: Line): Promise<void>;

  protected readonly onCall = (): void => {
    this.calls++;
  };

  start(receive: Receive): void {
    this.receive = receive;
    void this.keepUp(this.stopping.signal);
  }

  stop(): void {
    this.receive = undefined;
    this.problem = 'It has been stopped.';
    this.stopping.abort();
  }

  status(): Status {
    return {
      connected: !this.problem,
      problem: this.problem,
      reconnects: Math.max(0, this.connections - 1),
      heardAt: this.heardAt,
      calls: this.calls,
    };
  }

  /** Rejects where the event must not be acknowledged. One that is not for us needs no commit. */
  protected async commit(event: Inbound | Amendment | undefined): Promise<void> {
    try {
      if (!this.receive) throw new Error('the gateway is not taking events');
      if (event) await this.receive(event);
    } catch (err) {
      this.log.warn({ err }, 'an event was not committed, and so not acknowledged');
      throw err;
    }
  }

  private async keepUp(signal: AbortSignal): Promise<void> {
    const { deadlines, log, onCall } = this;
    const onFrame = () => {
      this.heardAt = Date.now();
    };
    const onOthers = (others: number) => {
      if (others > 0)
        log.warn(`the app has ${others + 1} sockets, and each event goes to only one: see skillmoe doctor`);
    };

    for (let failures = 0; !signal.aborted; failures++) {
      let readyAt = Number.POSITIVE_INFINITY;

      const onReady = () => {
        if (signal.aborted) return;
        readyAt = Date.now();
        this.connections++;
        this.problem = undefined;
        this.log.info('connected');
      };

      const { problem, restMs } = await this.connect({
        signal,
        deadlines,
        log,
        onReady,
        onFrame,
        onCall,
        onOthers,
      }).then(
        () => ({ problem: 'The connection closed.', restMs: 0 }),
        (error) => ({ problem: this.errors.explain(error), restMs: this.errors.restMs(error, failures) }),
      );
      if (signal.aborted) return;

      if (problem !== this.problem) this.log.warn(`not connected: ${problem}`);
      this.problem = problem;

      if (Date.now() - readyAt > STEADY_MS) failures = 0;
      const delay = Math.min(deadlines.retryMs * 2 ** failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
      await sleep(Math.max(delay, restMs), undefined, { signal }).catch(() => {});
    }
  }
}

/** Resolves when the signal aborts, or when `subscribe` calls back, and leaves no listener behind. */
export function untilEnded(
  signal: AbortSignal,
  subscribe: (end: (error?: Error) => void) => void = () => {},
) {
  return new Promise<void>((resolve, reject) => {
    const onAbort = () => end();

    function end(error?: Error): void {
      signal.removeEventListener('abort', onAbort);
      if (error) reject(error);
      else resolve();
    }

    if (signal.aborted) return end();
    signal.addEventListener('abort', onAbort);
    subscribe(end);
  });
}
