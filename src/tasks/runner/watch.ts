// Looks after the runs that a process has in hand: notices a stop, and shows their progress.

import type { Logger } from 'pino';
import { oneLine } from '../../contracts/text.ts';
import { repeat } from '../../store/polling.ts';
import type { Db } from '../../store/schema.ts';
import { inLog } from '../runs.ts';
import type { Tasks } from '../tasks.ts';
import { checkLeases, type Lease } from './lease.ts';

const LOOK_EVERY_MS = 250;
const SHORTEST_GAP_MS = 2000;
const LONGEST_GAP_MS = 60_000;

interface Progress {
  began: number;
  shownAt: number;
  unshown?: string;
}

export class Watch {
  private readonly runs = new Map<Lease, Progress>();
  private stopLooking?: () => Promise<void>;

  constructor(
    private readonly db: Db,
    private readonly tasks: Tasks,
    private readonly log: Logger,
  ) {}

  over(lease: Lease) {
    const progress: Progress = { began: Date.now(), shownAt: Date.now() };
    this.runs.set(lease, progress);
    this.stopLooking ??= repeat({ everyMs: LOOK_EVERY_MS }, () =>
      this.look().catch((err) => this.log.error({ err }, 'could not watch the runs')),
    );

    return {
      progress(text: string): void {
        progress.unshown = oneLine(text, 120);
      },
      end: () => this.forget(lease),
    };
  }

  private forget(lease: Lease): void {
    this.runs.delete(lease);
    if (this.runs.size > 0) return;

    void this.stopLooking?.();
    this.stopLooking = undefined;
  }

  private async look(): Promise<void> {
    await checkLeases(this.db, [...this.runs.keys()]);
    for (const [lease, progress] of this.runs) this.show(lease, progress, Date.now());
  }

  /** Each edit costs a platform call, so they come further apart as the run grows older. */
  private show(lease: Lease, progress: Progress, now: number): void {
    const { began, shownAt, unshown } = progress;
    const gap = Math.min(Math.max((now - began) / 5, SHORTEST_GAP_MS), LONGEST_GAP_MS);
    if (unshown === undefined || now - shownAt < gap) return;

    progress.unshown = undefined;
    progress.shownAt = now;
    lease
      .write((tx, run) => this.tasks.update(tx, run, { progress: unshown }))
      .catch(
        (err) =>
          lease.lost.aborted || this.log.error({ ...inLog(lease.run), err }, 'could not show progress'),
      );
  }
}
