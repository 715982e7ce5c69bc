// What a running process does now and then, unasked.

import type { Setting } from '../config/setting.ts';
import { REPORT_EVERY_MS } from '../contracts/crew.ts';
import { HOUR_MS } from '../contracts/units.ts';
import { lastForgotten } from '../store/bookmarks.ts';
import { repeat } from '../store/polling.ts';
import { followRemovals, sweep } from '../tasks/retention.ts';
import { stopWithdrawn } from '../tasks/withdrawn.ts';
import type { Core } from './core.ts';
import type { Rooms } from './rooms.ts';

const TEND_EVERY_MS = 500;
const INDEX_EVERY_MS = 5000;
const COUNT_EVERY_MS = 30_000;
const SWEEP_EVERY_MS = HOUR_MS;

type Chore = [everyMs: number, work: () => Promise<unknown>];

/** Returns the way to end it. A process that does not `last` leaves out what can wait for one that does. */
export function keepUp(core: Core, rooms: Rooms, { home, config, log }: Setting, lasts: boolean) {
  const { store, roster } = core;
  const { crew } = rooms;
  const joins = store.isShared && (lasts || crew.self.role !== 'gateway');
  let known = roster.all;
  let followed = { forgotten: 0, at: 0 };

  // Another process may change the roster at any time, and pairing codes grow old.
  async function tend(): Promise<void> {
    await roster.refresh();
    if (known !== roster.all) await stopWithdrawn(store, roster, rooms.tasks);
    known = roster.all;
    await rooms.pairing.renew(store, Date.now());
  }

  async function followOthers(): Promise<void> {
    const forgotten = await lastForgotten(store.db);
    if (forgotten === followed.forgotten && Date.now() - followed.at < SWEEP_EVERY_MS) return;

    await followRemovals(store.db, home, forgotten);
    followed = { forgotten, at: Date.now() };
  }

  const chores: (Chore | false)[] = [
    [TEND_EVERY_MS, tend],
    [COUNT_EVERY_MS, () => rooms.apiCalls.store()],
    joins && [REPORT_EVERY_MS, () => crew.report(lasts)],
    lasts && store.isShared && [REPORT_EVERY_MS, followOthers],
    lasts && [TEND_EVERY_MS, () => core.ownFolder.tend()],
    lasts && crew.self.role !== 'worker' && [INDEX_EVERY_MS, () => core.indexer.current()],
    lasts && [SWEEP_EVERY_MS, () => sweep(store.db, home, config.retentionDays, Date.now())],
  ];

  const ends = chores
    .filter((chore) => chore !== false)
    .map(([everyMs, work]) =>
      repeat({ everyMs, atOnce: true }, () => work().catch((err) => log.error({ err }, 'upkeep failed'))),
    );

  return async (): Promise<void> => {
    await Promise.all(ends.map((end) => end()));
    if (joins) await crew.leave();
  };
}
