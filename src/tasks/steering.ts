// What people say to a run that is under way. It is a row, so it reaches the run in whichever process.

import type { Origin, StoredFile } from '../contracts/task.ts';
import { fromJson, toJson } from '../store/json.ts';
import { ownedBy } from '../store/owner.ts';
import type { Db, Tx } from '../store/schema.ts';
import { addFiles, nameInputs } from './files.ts';
import type { Run } from './runs.ts';

export async function steer(
  tx: Tx,
  run: Run,
  origin: Origin,
  words: string,
  files: StoredFile[],
): Promise<void> {
  const inputs = await nameInputs(tx, run.task, files);
  const text = [words, ...inputs.map(({ name }) => `[attached: ${name}]`)].join('\n');

  await addFiles(tx, run, 'input', inputs);
  await tx
    .insertInto('steering')
    .values({ ...ownedBy(origin), run_id: run.id, origin: toJson(origin), text })
    .execute();
}

/** What the run has not heard yet, oldest first. It counts as heard once the transaction commits. */
export async function takeSteering(tx: Tx, run: Run): Promise<{ origin: Origin; text: string }[]> {
  const rows = await tx
    .updateTable('steering')
    .set({ heard: 1 })
    .where('run_id', '=', run.id)
    .where('heard', '=', 0)
    .returning(['id', 'origin', 'text'])
    .execute();

  return rows.sort((a, b) => a.id - b.id).map(({ origin, text }) => ({ origin: fromJson(origin), text }));
}

/** The request with all that has been added to it, or with `heard`, as much of that as the expert was told. */
export async function requestSoFar(
  db: Db,
  { id, brief }: Pick<Run, 'id' | 'brief'>,
  which: 'all' | 'heard',
): Promise<string> {
  const rows = await db
    .selectFrom('steering')
    .select(['text', 'heard'])
    .where('run_id', '=', id)
    .orderBy('id')
    .execute();

  // What was said before the run began is in its brief already.
  const added = rows.filter(
    ({ text, heard }) => (heard || which === 'all') && !brief.request.includes(`\n${text}`),
  );
  return [brief.request, ...added.map(({ text }) => text)].join('\n');
}

/** What the run has yet to hear, which stays so. */
export async function unheardBy(db: Db, { id }: Run): Promise<string[]> {
  const rows = await db
    .selectFrom('steering')
    .select('text')
    .where('run_id', '=', id)
    .where('heard', '=', 0)
    .orderBy('id')
    .execute();
  return rows.map(({ text }) => text);
}

/** Every request of the task, and all that was added to them. A step has its plan's too. */
export async function requestsOf(db: Db, { task, root }: Pick<Run, 'task' | 'root'>): Promise<string[]> {
  const runs = await db
    .selectFrom('runs')
    .select(['id', 'brief'])
    .where('task_id', 'in', [root, task])
    .orderBy('id')
    .execute();
  if (runs.length === 0) return [];

  const ids = runs.map(({ id }) => id);
  const added = await db
    .selectFrom('steering')
    .select('text')
    .where('run_id', 'in', ids)
    .orderBy('id')
    .execute();

  return [
    ...new Set([...runs.map(({ brief }) => fromJson(brief).request), ...added.map(({ text }) => text)]),
  ];
}
