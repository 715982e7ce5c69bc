// A task as `skillmoe task --json` and the HTTP API give it.

import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { StoredFile } from '../contracts/task.ts';
import { getBlob } from '../store/blobs.ts';
import type { Db } from '../store/schema.ts';
import { resultFiles } from '../tasks/files.ts';
import type { Run } from '../tasks/runs.ts';
import type { TaskView } from './answers.ts';

export async function viewOf(db: Db, run: Run, results: string): Promise<TaskView> {
  const { task, number, expert, state, verdict, checks } = run;
  // A run that was stopped while it waited still holds its question, which is no longer news.
  const wait = state === 'waiting' ? run.wait : undefined;

  const text = textOf({ ...run, wait }) ?? '';
  const { risks = [], sources = [] } = (state === 'done' && run.report) || {};
  const files = await copyOut(db, wait?.files ?? (await resultFiles(db, run)), results);
  const waiting = wait && { for: wait.for, options: wait.options };

  return { id: task, run: number, expert, state, verdict, text, risks, sources, checks, files, waiting };
}

/** Its result, or why there is none yet, such as its place in a line. */
function textOf({ state, report, progress, wait, ending }: Run) {
  if (state === 'done') return report?.text;
  return state === 'queued' ? progress : (wait?.question ?? ending);
}

/** Puts delivered files where the operator can open them. They are the reviewed bytes, whatever the workspace now holds. */
export async function copyOut(db: Db, files: StoredFile[], results: string): Promise<string[]> {
  const paths: string[] = [];

  for (const { name, hash } of files) {
    const path = join(results, hash.slice(0, 12), basename(name));
    paths.push(path);
    if (existsSync(path)) continue;

    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, await getBlob(db, hash));
  }
  return paths;
}
