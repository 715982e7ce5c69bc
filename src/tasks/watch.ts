import type { Logger } from 'pino';
import { oneLine } from '../contracts/text.ts';
import type { Lease } from './lease.ts';
import { repeat } from './repeat.ts';
import { inLog } from './runs.ts';
import type { Tasks } from './tasks.ts';

const LOOK_EVERY_MS = 250;
const SHORTEST_GAP_MS = 2000;
const LONGEST_GAP_MS = 60_000;

/**
 * Looks after a run while it works: notices a stop, and shows its progress. Each edit costs a platform
 * call, so they come further apart as the run grows older.
 */
export function watch(lease: Lease, tasks: Tasks, log: Logger) {
  const began = Date.now();
  let shownAt = began;
  let unshown: string | undefined;

  async function look(): Promise<void> {
    await lease.check();

    const now = Date.now();
    const gap = Math.min(Math.max((now - began) / 5, SHORTEST_GAP_MS), LONGEST_GAP_MS);
    if (unshown === undefined || now - shownAt < gap) return;

    const progress = unshown;
    unshown = undefined;
    shownAt = now;
    await lease.write((tx, run) => tasks.update(tx, run, { progress }));
  }

  const end = repeat(LOOK_EVERY_MS, () =>
    look().catch(
      (err) => lease.lost.aborted || log.error({ ...inLog(lease.run), err }, 'could not watch a run'),
    ),
  );

  return {
    progress(text: string): void {
      unshown = oneLine(text, 120);
    },
    end,
  };
}
