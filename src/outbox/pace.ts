import type { Rate } from '../contracts/adapter.ts';

/** Spaces out calls that share a limit, after a burst that costs nothing. */
export class Pace {
  /** For each busy limit, the time at which its whole burst is free again. */
  private readonly rested = new Map<string, number>();
  /** The time that each waiting call was given. With one each, a crowd does not come back all at once. */
  private readonly turns = new Map<string, number>();

  /** Returns 0 if the call may go now, or else the milliseconds until its turn. */
  take(limit: string, rate: Rate | undefined, call: string, now: number): number {
    if (!rate) return 0;
    this.forget(now);

    const turn = this.turns.get(call) ?? this.reserve(limit, rate, now);
    if (turn > now) this.turns.set(call, turn);
    else this.turns.delete(call);
    return Math.max(turn - now, 0);
  }

  /** The platform has asked for a pause, which holds for every call under that limit. */
  pause(limit: string, rate: Rate | undefined, until: number): void {
    if (rate) this.rested.set(limit, Math.max(this.rested.get(limit) ?? 0, until + burstMs(rate)));
  }

  private reserve(limit: string, rate: Rate, now: number): number {
    const rested = this.rested.get(limit) ?? now;
    this.rested.set(limit, rested + 1000 / rate.perSecond);
    return rested - burstMs(rate);
  }

  /** A turn that was missed is given up, or the calls that missed theirs would go together. */
  private forget(now: number): void {
    for (const [limit, time] of this.rested) if (time <= now) this.rested.delete(limit);
    for (const [call, time] of this.turns) if (time < now - 1000) this.turns.delete(call);
  }
}

function burstMs({ perSecond, burst }: Rate): number {
  return ((burst - 1) * 1000) / perSecond;
}
