// How far one repository has been read. GitHub lists what was changed since a time, to the second and a
// little late, so each look goes back over the end of the last, and what was taken there is noted by name.

import { z } from 'zod';
import type { Bookmarks } from '../../src/contracts/adapter.ts';
import { tryJson } from '../../src/contracts/text.ts';
import { idOf } from './names.ts';
import type { Writing } from './writing.ts';

const OVERLAP_MS = 120_000;

const state = z.object({ since: z.number(), taken: z.record(z.string(), z.number()) });
type State = z.infer<typeof state>;

export class Bookmark {
  private constructor(
    private readonly state: State,
    private readonly save: () => Promise<void>,
  ) {}

  /** A repository that is new to us is read from `now`, so that its history gets no answers. */
  static async open(bookmarks: Bookmarks, name: string, now: number): Promise<Bookmark> {
    const stored = state.safeParse(tryJson((await bookmarks.get(name)) ?? '')).data;
    const current = stored ?? { since: now, taken: {} };
    const save = () => bookmarks.set(name, JSON.stringify(current));

    if (!stored) await save();
    return new Bookmark(current, save);
  }

  /** All that was written before this has been dealt with. */
  get since(): number {
    return this.state.since;
  }

  /** An edit brings a comment back into a listing, and so does not count as new. */
  isNew({ name, at }: Writing): boolean {
    return at >= this.state.since && !(idOf(name) in this.state.taken);
  }

  async note({ name, at }: Writing): Promise<void> {
    this.state.taken[idOf(name)] = at;
    await this.save();
  }

  /** For when all that a look found has been taken. */
  async advance(lookedAt: number): Promise<void> {
    const since = Math.max(this.state.since, lookedAt - OVERLAP_MS);
    if (since === this.state.since) return;

    this.state.since = since;
    this.state.taken = Object.fromEntries(Object.entries(this.state.taken).filter(([, at]) => at >= since));
    await this.save();
  }
}
