// Removes what has been over for longer than `retentionDays`. Notes, experts and the audit are kept for good.

import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Home } from '../config/home.ts';
import { DAY_MS, HOUR_MS } from '../contracts/units.ts';
import { dropSummaries } from '../memory/digests.ts';
import type { Db } from '../store/schema.ts';

const HELD_MS = HOUR_MS;
const MOST_AT_ONCE = 500;

export async function sweep(db: Db, home: Home, days: number, now: number): Promise<void> {
  const cutoff = now - days * DAY_MS;

  await sweepTasks(db, home, cutoff);
  await sweepMessages(db, cutoff, now);
  await dropSummaries(db).where('summary', '!=', '').where('summarised_to', '<', cutoff).execute();

  await db
    .deleteFrom('blobs')
    .where('stored_at', '<', cutoff)
    .where('hash', 'not in', db.selectFrom('files').select('hash'))
    .where('hash', 'not in', db.selectFrom('pack_files').select('blob_hash'))
    .execute();

  // These are only copies, which are made again when they are needed. A pack in use is not taken from under a run.
  const packs = (await db.selectFrom('packs').select('hash').execute()).map(({ hash }) => hash);
  await sweepFolder(home.results, cutoff, []);
  await sweepFolder(home.packs, cutoff, packs);
}

/** On a shared store: removes from this home what another process has removed from the store. */
export async function followRemovals(db: Db, home: Home, forgottenAt: number): Promise<void> {
  const folders = (await readdir(home.tasks)).filter((name) => /^\d+$/.test(name)).map(Number);

  for (let at = 0; at < folders.length; at += MOST_AT_ONCE) {
    const some = folders.slice(at, at + MOST_AT_ONCE);
    const known = await db.selectFrom('tasks').select('id').where('id', 'in', some).execute();

    for (const task of some.filter((folder) => !known.some(({ id }) => id === folder)))
      await rm(join(home.tasks, String(task)), { recursive: true, force: true, maxRetries: 10 });
  }
  await sweepFolder(home.results, forgottenAt, []);
}

/** A task goes with its runs, transcript, ledger, files, workspace and steps. One that is open or undelivered stays, however old. */
async function sweepTasks(db: Db, home: Home, cutoff: number): Promise<void> {
  const live = db
    .selectFrom('runs')
    .select('task_id')
    .where(({ eb, or }) => or([eb('ended_at', 'is', null), eb('ended_at', '>=', cutoff)]));
  const undelivered = db
    .selectFrom('outbox')
    .select('task_id')
    .where('state', 'in', ['pending', 'failed'])
    .where('task_id', 'is not', null);
  const old = await db
    .selectFrom('tasks')
    .select('id')
    .where('created_at', '<', cutoff)
    .where('id', 'not in', live)
    .where('id', 'not in', undelivered)
    .where('parent_id', 'is', null)
    .execute();

  for (const { id } of old) {
    const steps = await db.selectFrom('tasks').select('id').where('root_id', '=', id).execute();
    const gone = await db
      .deleteFrom('tasks')
      .where('id', '=', id)
      .where('id', 'not in', live)
      .returning('id')
      .executeTakeFirst();

    for (const task of gone ? [gone, ...steps] : [])
      await rm(join(home.tasks, String(task.id)), { recursive: true, force: true });
  }
}

/** Messages stay while their task does, since a reply finds its task through them. Undelivered ones wait for an admin. */
async function sweepMessages(db: Db, cutoff: number, now: number): Promise<void> {
  const tasks = db.selectFrom('tasks').select('id');

  await db
    .deleteFrom('inbox')
    .where('state', '=', 'held')
    .where('created_at', '<', now - HELD_MS)
    .execute();

  for (const table of ['inbox', 'outbox'] as const) {
    await db
      .deleteFrom(table)
      .where('created_at', '<', cutoff)
      .where('state', 'not in', ['pending', 'failed'])
      .where(({ eb, or }) => or([eb('task_id', 'is', null), eb('task_id', 'not in', tasks)]))
      .execute();
  }
}

async function sweepFolder(folder: string, cutoff: number, kept: string[]): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const path = join(folder, name);
    if (!kept.includes(name) && (await stat(path)).mtimeMs < cutoff)
      await rm(path, { recursive: true, force: true });
  }
}
