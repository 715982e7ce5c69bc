// The first start after a restore. Unlike a crash, a backup was followed by more work that left no trace here, so whatever
// was in flight may well have been done. Nothing is repeated unasked: it is called off, and its people are told.

import type { Outbox } from '../outbox/outbox.ts';
import { WORDS } from '../outbox/wording.ts';
import { takeRestoredMark } from '../store/bookmarks.ts';
import type { Store } from '../store/store.ts';
import { latestRuns } from '../tasks/runs.ts';
import type { Schedules } from '../tasks/schedules/schedules.ts';
import type { Tasks } from '../tasks/tasks.ts';
import { toMessage } from './message.ts';

export function settleRestored(
  store: Store,
  tasks: Tasks,
  schedules: Schedules,
  outbox: Outbox,
): Promise<void> {
  return store.transaction(async (tx) => {
    if (!(await takeRestoredMark(tx))) return;

    for (const { task, origin, shortcut } of await latestRuns(tx, { open: true })) {
      const w = WORDS[origin.language].restored;
      await tasks.stop(tx, task, shortcut ? w.message : w.task(task));
    }

    await schedules.skipOverdue(tx);

    const dropped = await tx
      .updateTable('inbox')
      .set({ state: 'dropped' })
      .where('state', '=', 'pending')
      .returningAll()
      .execute();

    for (const { origin, addressed } of dropped.sort((a, b) => a.id - b.id).map(toMessage)) {
      await outbox.endPreview(tx, origin);
      const message = { text: WORDS[origin.language].restored.message };
      if (addressed) await outbox.post(tx, { origin, purpose: 'notice', message });
    }
  });
}
