import { parse } from 'node:path';
import type { Origin, StoredFile } from '../contracts/task.ts';
import { clip } from '../contracts/text.ts';
import { ownedBy } from '../store/owner.ts';
import type { Tx } from '../store/schema.ts';
import { inputFiles } from './runs.ts';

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
