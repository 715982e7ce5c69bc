// Keeps one long connection up. Both SDKs can reconnect by themselves, and both give up for good after
// errors that pass, so the adapters switch that off and make a fresh connection from here.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Status } from '../src/contracts/adapter.ts';
import { messageOf } from '../src/contracts/text.ts';

/** Calls `onReady` once connected, and settles when the connection is over. It must end it if `signal` aborts. */
export type Connect = (onReady: () => void, signal: AbortSignal) => Promise<void>;

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 30_000;
/** A connection that lasted this long was a good one, and the next try comes at once. */
const STEADY_MS = 5000;

export class Connection {
  private readonly stopping = new AbortController();
  private connections = 0;
  private problem: string | undefined = 'It is still connecting.';

  constructor(private readonly log: Logger) {}

  status(): Status {
    return { connected: !this.problem, problem: this.problem, reconnects: Math.max(0, this.connections - 1) };
  }

  start(connect: Connect): void {
    void this.keepUp(connect, this.stopping.signal);
  }

  stop(): void {
    this.problem = 'It has been stopped.';
    this.stopping.abort();
  }

  private async keepUp(connect: Connect, signal: AbortSignal): Promise<void> {
    for (let failures = 0; !signal.aborted; failures++) {
      let readyAt = Number.POSITIVE_INFINITY;

      const onReady = () => {
        if (signal.aborted) return;
        readyAt = Date.now();
        this.connections++;
        this.problem = undefined;
        this.log.info('connected');
      };

      const problem = await connect(onReady, signal).then(() => 'The connection closed.', messageOf);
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
