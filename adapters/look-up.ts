// What the look-ups of the platforms share: one deadline for all their calls, and a note of what failed.

import type { Logger } from 'pino';
import type { Heard, Inbound } from '../src/contracts/adapter.ts';
import { HOUR_MS } from '../src/contracts/units.ts';

/** Of a thread, the root and this many of the latest replies are read. */
export const MOST_REPLIES = 50;
/** A name that could not be had is not asked for again for this long. */
export const NAMELESS_MS = HOUR_MS;

export class LookUp {
  private readonly unfetched = new Set<Heard['from']>();
  private readonly expired: Promise<never>;
  private over = false;

  constructor(
    deadlineMs: number,
    private readonly log: Logger,
    private readonly explain: (error: unknown) => string,
  ) {
    this.expired = new Promise((_, reject) => {
      setTimeout(() => {
        this.over = true;
        reject(new Error('the platform was too slow'));
      }, deadlineMs).unref();
    });
    this.expired.catch(() => {});
  }

  /** Once this is true, nobody waits for another call. */
  get isOver(): boolean {
    return this.over;
  }

  /** Undefined if the work fails, or is not done by the deadline. */
  async try<T>(what: Heard['from'] | 'name' | 'file', work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await (this.over ? this.expired : Promise.race([work(), this.expired]));
    } catch (error) {
      this.log.warn(`could not look up a ${what}: ${this.explain(error)}`);
      if (what !== 'name' && what !== 'file') this.unfetched.add(what);
      return undefined;
    }
  }

  finish(event: Inbound, context: Heard[]): Inbound {
    return {
      ...event,
      context: context.length > 0 ? context : undefined,
      unfetched: this.unfetched.size > 0 ? [...this.unfetched] : undefined,
    };
  }
}
