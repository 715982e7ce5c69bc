// Which routes the router learns from. Its own guess counts only once a person has said that it was right.

import { type Example, forget, learn } from '../routing/learnt.ts';
import type { Db } from '../store/schema.ts';
import { firstRunOf, loadRun, type Run } from './runs.ts';

/** `thanked`: the requester has thanked the bot for this result. */
export async function learnFromResult(db: Db, run: Run, thanked = false): Promise<void> {
  if (run.state !== 'done' || run.verdict === 'rejected' || run.shortcut || run.number - run.reworks > 1)
    return;

  const first = run.reworks > 0 ? await loadRun(db, await firstRunOf(db, run)) : run;
  if (!first?.expert || first.trial) return;

  const passed = run.verdict === 'verified' || run.verdict === 'reviewed';
  const text = await exampleOf(db, run);
  if (!text || !(thanked || (passed && first.routedBy !== 'router'))) return;

  await learn(db, { origin: first.origin, task: first.task, expert: first.expert, text, kind: 'confirmed' });
}

/** Someone has said that its expert is wrong, so whatever follows, it confirms nothing. */
export async function dispute(db: Db, { task, expert }: Run): Promise<void> {
  await forget(db, { expert: expert ?? '', task });
  await db.updateTable('tasks').set({ disputed: 1 }).where('id', '=', task).execute();
}

export async function learnFromCorrection(
  db: Db,
  run: Run,
  right: Pick<Example, 'expert' | 'task'>,
): Promise<void> {
  const { example } = await rowOf(db, run);
  if (example) await learn(db, { ...right, origin: run.origin, text: example, kind: 'corrected' });
}

async function exampleOf(db: Db, run: Run): Promise<string | null> {
  const { example, disputed } = await rowOf(db, run);
  return disputed ? null : example;
}

function rowOf(db: Db, { task }: Run) {
  return db
    .selectFrom('tasks')
    .select(['example', 'disputed'])
    .where('id', '=', task)
    .executeTakeFirstOrThrow();
}
