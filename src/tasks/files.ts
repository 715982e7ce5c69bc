// A task's files: the attachments that it was given, and those that go with its results.

import { parse } from 'node:path';
import type { Report } from '../contracts/report.ts';
import type { Origin, StoredFile } from '../contracts/task.ts';
import { clip } from '../contracts/text.ts';
import type { ResultFile } from '../review/files.ts';
import { putBlob } from '../store/blobs.ts';
import { ownedBy } from '../store/owner.ts';
import type { Db, Tx } from '../store/schema.ts';
import { isVeryLong, WHOLE_RESULT } from './opening.ts';
import type { Run } from './runs.ts';

/** A file name holds 255 bytes, and a Chinese character takes three. */
const LONGEST_NAME = 70;

/** Gives each attachment a name that is safe in a workspace and new to the task. */
export async function nameInputs(tx: Tx, task: number, files: StoredFile[]): Promise<StoredFile[]> {
  const taken = new Set((await inputFiles(tx, task)).map(({ name }) => name));

  return files.map((file) => {
    const { name, ext } = parse(file.name.replace(/[/\\\p{Cc}]/gu, '_').replace(/^\.*$/, 'file'));
    const numbered = (copy: number) =>
      `${clip(name, LONGEST_NAME)}${copy > 1 ? ` (${copy})` : ''}${clip(ext, 10)}`;

    let copy = 1;
    while (taken.has(numbered(copy))) copy++;
    taken.add(numbered(copy));
    return { ...file, name: numbered(copy) };
  });
}

export async function addFiles(
  tx: Tx,
  run: { id: number; task: number; origin: Origin },
  role: 'input' | 'result',
  files: StoredFile[],
): Promise<void> {
  for (const file of files) {
    await tx
      .insertInto('files')
      .values({ ...ownedBy(run.origin), task_id: run.task, run_id: run.id, role, ...file })
      .execute();
  }
}

/** Stores the files that go with a result. A very long text is one of them. */
export async function storeResultFiles(
  tx: Tx,
  run: Run,
  { text }: Report,
  files: ResultFile[],
): Promise<void> {
  const whole = isVeryLong(text) ? [{ name: WHOLE_RESULT, bytes: Buffer.from(text) }] : [];

  for (const { name, bytes } of [...whole, ...files]) {
    await addFiles(tx, run, 'result', [{ name, hash: await putBlob(tx, bytes), size: bytes.length }]);
  }
}

export function resultFiles(db: Db, run: Run): Promise<StoredFile[]> {
  return filesOf(db, 'result').where('run_id', '=', run.id).execute();
}

/** Newest first. */
export async function earlierResults(db: Db, task: number): Promise<StoredFile[]> {
  return (await filesOf(db, 'result').where('task_id', '=', task).execute()).reverse();
}

export function inputFiles(db: Db, task: number): Promise<StoredFile[]> {
  return filesOf(db, 'input').where('task_id', '=', task).execute();
}

function filesOf(db: Db, role: 'input' | 'result') {
  return db.selectFrom('files').select(['name', 'hash', 'size']).where('role', '=', role).orderBy('id');
}
