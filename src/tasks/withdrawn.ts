import { WORDS } from '../outbox/wording.ts';
import type { Roster } from '../roster/roster.ts';
import type { Store } from '../store/store.ts';
import { latestRuns } from './runs.ts';
import type { Tasks } from './tasks.ts';

/** Stops the open tasks of experts that were quarantined or removed, tells their threads, and returns their numbers. */
export function stopWithdrawn(store: Store, roster: Roster, tasks: Tasks): Promise<number[]> {
  return store.transaction(async (tx) => {
    const open = await latestRuns(tx, { open: true, steps: true });

    // The roster may be a moment behind a task that another process has opened.
    const experts = await tx.selectFrom('experts').select(['id', 'state']).execute();
    const states = new Map(experts.map(({ id, state }) => [id, state]));
    const withdrawn = open.filter(
      ({ expert, trial }) =>
        expert && (!states.has(expert) || (states.get(expert) === 'quarantined' && !trial)),
    );

    // Stopping a plan stops its steps, so they go first.
    for (const { task, expert, origin } of withdrawn.toSorted((a, b) => b.task - a.task)) {
      await tasks.stop(
        tx,
        task,
        WORDS[origin.language].task.withdrawn(roster.title(expert, origin.language)),
      );
    }
    return withdrawn
      .filter(({ parent }) => !withdrawn.some(({ id }) => id === parent))
      .map(({ task }) => task);
  });
}
