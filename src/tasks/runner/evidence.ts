// What the host knows of a task, for review to hold a report against.

import type { Submission } from '../../review/submission.ts';
import { getBlob } from '../../store/blobs.ts';
import { fromJson } from '../../store/json.ts';
import type { Db } from '../../store/schema.ts';
import { inputFiles } from '../files.ts';
import { entriesOf } from '../ledger/ledger.ts';
import type { Run } from '../runs.ts';
import { requestsOf } from '../steering.ts';
import type { Workspaces } from '../workspace/workspaces.ts';

type Evidence = Pick<Submission, 'ledger' | 'said' | 'attachments' | 'written'>;

export async function evidenceOf(db: Db, workspaces: Workspaces, run: Run, notes: string): Promise<Evidence> {
  const files = await inputFiles(db, run.task);

  return {
    ledger: await entriesOf(db, run),
    said: [...(await saidTo(db, run)), ...(notes ? [notes] : [])],
    attachments: files.map(({ name, hash }) => ({ name, read: () => getBlob(db, hash) })),
    written: await workspaces.written(run),
  };
}

/** The background of a later run repeats the expert's own report, so it counts only where a plan has written it. */
async function saidTo(db: Db, run: Run): Promise<string[]> {
  const runs = await db
    .selectFrom('runs')
    .select('brief')
    .where('task_id', '=', run.task)
    .where(({ eb, or }) => or([eb('number', '=', 1), eb('routed_by', '=', 'plan')]))
    .orderBy('id')
    .execute();

  const given = runs
    .map(({ brief }) => fromJson(brief))
    .flatMap(({ background, inputs }) => [background, ...inputs]);
  return [...given, ...(await requestsOf(db, run))];
}
