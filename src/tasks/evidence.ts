// What the host knows of a task, for review to hold a report against.

import type { Submission } from '../review/submission.ts';
import { getBlob } from '../store/blobs.ts';
import { fromJson } from '../store/json.ts';
import type { Db } from '../store/schema.ts';
import { entriesOf } from './ledger.ts';
import { inputFiles, type Run } from './runs.ts';
import { requestsOf } from './steering.ts';
import type { Workspaces } from './workspaces.ts';

type Evidence = Pick<Submission, 'ledger' | 'said' | 'attachments' | 'written'>;

export async function evidenceOf(db: Db, workspaces: Workspaces, run: Run, notes: string): Promise<Evidence> {
  const files = await inputFiles(db, run.task);

  return {
    ledger: await entriesOf(db, run),
    said: [...(await saidTo(db, run.task)), ...(notes ? [notes] : [])],
    attachments: files.map(({ name, hash }) => ({ name, read: () => getBlob(db, hash) })),
    written: await workspaces.written(run),
  };
}

/** The background of a later run repeats the expert's own report, so only the first run's counts. */
async function saidTo(db: Db, task: number): Promise<string[]> {
  const first = db.selectFrom('runs').select('brief').where('task_id', '=', task).where('number', '=', 1);
  const { background, inputs } = fromJson((await first.executeTakeFirstOrThrow()).brief);
  return [background, ...inputs, ...(await requestsOf(db, task))];
}
