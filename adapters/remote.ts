// What the adapters of remote platforms share: one connection that is kept up, and the way in for events.
// Both SDKs can reconnect by themselves, and both give up for good after errors that pass, so that is
// switched off, and a fresh connection is made from here.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Amendment, Inbound, Receive, Status } from '../src/contracts/adapter.ts';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 30_000;
/** A connection that lasted this long was a good one, and the next try comes at once. */
const STEADY_MS = 5000;

export abstract class Remote {
  private readonly stopping = new AbortController();
  private receive?: Receive;
  private connections = 0;
  private problem: string | undefined = 'It is still connecting.';

  constructor(
    protected readonly log: Logger,
    /** Puts one of the platform's errors in words, with its fix. */
    private readonly explain: (error: unknown) => string,
  ) {}

  /** Calls `onReady` once connected, and settles when the connection is over. It must end it if `signal` aborts. */
  protected abstract connect(onReady: () => void, signal: AbortSignal): Promise<void>;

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
      calls: 0,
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
    for (let failures = 0; !signal.aborted; failures++) {
      let readyAt = Number.POSITIVE_INFINITY;

      const onReady = () => {
        if (signal.aborted) return;
        readyAt = Date.now();
        this.connections++;
        this.problem = undefined;
        this.log.info('connected');
      };

      const problem = await this.connect(onReady, signal).then(() => 'The connection closed.', this.explain);
      if (signal.aborted) return;

      if (problem !== this.problem) this.log.warn(`not connected: ${problem}`);
      this.problem = problem;

      if (Date.now() - readyAt > STEADY_MS) failures = 0;
      const delay = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
      await sleep(delay, undefined, { signal }).catch(() => {});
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
