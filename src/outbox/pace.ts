import type { Adapter } from '../contracts/adapter.ts';

/** Spaces out the messages to each chat, after a burst that costs nothing. */
export class Pace {
  /** For each busy chat, the time at which its whole burst is free again. */
  private readonly rested = new Map<string, number>();

  /** Takes a slot and returns 0, or returns the milliseconds until there is one. */
  take(chat: string, limit: Adapter['pace'], now: number): number {
    if (!limit) return 0;
    for (const [other, time] of this.rested) if (time <= now) this.rested.delete(other);

    const gap = 1000 / limit.perSecond;
    const rested = this.rested.get(chat) ?? now;
    const wait = rested - now - gap * (limit.burst - 1);
    if (wait > 0) return wait;

    this.rested.set(chat, rested + gap);
    return 0;
  }
}
