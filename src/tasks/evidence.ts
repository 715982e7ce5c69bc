// What the host knows of a task, for review to hold a report against.

import type { Submission } from '../review/submission.ts';
import { getBlob } from '../store/blobs.ts';
import { fromJson } from '../store/json.ts';
import type { Db } from '../store/schema.ts';
import { entriesOf } from './ledger.ts';
import { inputFiles, type Run } from './runs.ts';
import type { Workspaces } from './workspaces.ts';

type Evidence = Pick<Submission, 'ledger' | 'said' | 'attachments' | 'written'>;

export async function evidenceOf(db: Db, workspaces: Workspaces, run: Run): Promise<Evidence> {
  const files = await inputFiles(db, run.task);

  return {
    ledger: await entriesOf(db, run),
    said: await saidTo(db, run.task),
    attachments: files.map(({ name, hash }) => ({ name, read: () => getBlob(db, hash) })),
    written: await workspaces.written(run),
  };
}

/** The background of a later run repeats the expert's own report, so only the first run's counts. */
async function saidTo(db: Db, task: number): Promise<string[]> {
  const runs = await db
    .selectFrom('runs')
    .select(['id', 'brief'])
    .where('task_id', '=', task)
    .orderBy('id')
    .execute();
  const ids = runs.map(({ id }) => id);
  const added = await db.selectFrom('steering').select('text').where('run_id', 'in', ids).execute();

  const briefs = runs.map(({ brief }) => fromJson(brief));
  const given = briefs.slice(0, 1).flatMap(({ background, inputs }) => [background, ...inputs]);
  return [...new Set([...given, ...briefs.map(({ request }) => request), ...added.map(({ text }) => text)])];
}
