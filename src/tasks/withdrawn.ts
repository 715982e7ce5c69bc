import { WORDS } from '../outbox/wording.ts';
import type { Roster } from '../roster/roster.ts';
import type { Store } from '../store/store.ts';
import { latestRuns } from './runs.ts';
import type { Tasks } from './tasks.ts';

/** Stops the open tasks of experts that were quarantined or removed, tells their threads, and returns their numbers. */
export function stopWithdrawn(store: Store, roster: Roster, tasks: Tasks): Promise<number[]> {
  return store.transaction(async (tx) => {
    const open = await latestRuns(tx, { open: true });
    const withdrawn = open.filter(
      ({ expert, trial }) => !roster.get(expert) || (roster.get(expert)?.state === 'quarantined' && !trial),
    );

    for (const { task, expert, origin } of withdrawn) {
      await tasks.stop(
        tx,
        task,
        WORDS[origin.language].task.withdrawn(roster.title(expert, origin.language)),
      );
    }
    return withdrawn.map(({ task }) => task);
  });
}
