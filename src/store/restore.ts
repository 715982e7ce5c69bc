// Puts a backup in the place of a home's store. All that can go wrong does so in a stage, before the home is touched,
// and what the home had is moved aside and never removed.

import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sql } from 'kysely';
import { pino } from 'pino';
import type { Home } from '../config/home.ts';
import { InputError } from '../config/yaml.ts';
import { type Manifest, reading, stamp, tooNew, unpack, withStage } from './backup.ts';
import { markRestored } from './bookmarks.ts';
import { tryLock } from './lock.ts';
import { MIGRATIONS } from './migrate.ts';
import type { Db } from './schema.ts';
import { openSqlite } from './sqlite.ts';

export interface Restored extends Manifest {
  inFlight: Awaited<ReturnType<typeof inFlight>>;
  /** Settings that the home has otherwise than the backup. They stay as the home has them. */
  kept: string[];
  /** The folder that has the former store and its workspaces. */
  setAside: string | null;
}

/** With `resume`, the caller vouches that no gateway went on from the store after the snapshot. */
export async function restore(home: Home, file: string, { resume = false } = {}): Promise<Restored> {
  const unlock = tryLock(home.lock);
  if (!unlock)
    throw new InputError(`A gateway is running on ${home.root}. Stop it first. Nothing was changed.`);

  return withStage(home, async (stage) => {
    const manifest = await unpack(file, stage);
    if (manifest.schema > MIGRATIONS.length) throw tooNew(file);

    const found = await prepare(stage, lastIds(home), resume);
    const kept = placeSettings(manifest.settings, stage, home);
    const setAside = moveAside(home);
    renameSync(stage.database, home.database);

    return { ...manifest, inFlight: found, kept, setAside };
  }).finally(unlock);
}

async function prepare(stage: Home, used: LastId[], resume: boolean) {
  const store = await openSqlite(stage.database, pino({ level: 'silent' }));

  try {
    return await store.transaction(async (tx) => {
      for (const { name, seq } of used) await skipIds(tx, name, seq);
      await tx.updateTable('outbox').set({ unsure: 1 }).where('state', '=', 'pending').execute();
      if (!resume) await markRestored(tx);
      return inFlight(tx);
    });
  } finally {
    await store.close();
  }
}

async function inFlight(db: Db) {
  const open = db
    .selectFrom('runs')
    .select('task_id')
    .where('ended_at', 'is', null)
    .where('parent_id', 'is', null);
  const pending = async (table: 'inbox' | 'outbox') =>
    (await db.selectFrom(table).select('id').where('state', '=', 'pending').execute()).length;

  return {
    tasks: (await open.orderBy('task_id').execute()).map(({ task_id }) => task_id),
    unanswered: await pending('inbox'),
    unsent: await pending('outbox'),
  };
}

interface LastId {
  name: string;
  seq: number;
}

/** Buttons in chats and pushed branches still carry the numbers that were given out after the snapshot. */
function lastIds({ database }: Home): LastId[] {
  try {
    return reading(database, (former) =>
      former.prepare<[], LastId>('select name, seq from sqlite_sequence').all(),
    );
  } catch {
    // A store that is missing or wrecked is the usual reason to restore.
    return [];
  }
}

async function skipIds(db: Db, table: string, last: number): Promise<void> {
  await sql`delete from sqlite_sequence where name = ${table} and seq < ${last}`.execute(db);
  await sql`insert into sqlite_sequence select ${table}, cast(${last} as integer)
    where not exists (select 1 from sqlite_sequence where name = ${table})`.execute(db);
}

/** The home's own may hold newer keys, so only what it lacks is taken. Returns those that differ. */
function placeSettings(names: string[], stage: Home, home: Home): string[] {
  const differing: string[] = [];

  for (const name of names) {
    const [saved, own] = [join(stage.root, name), join(home.root, name)];
    if (!existsSync(own)) renameSync(saved, own);
    else if (!readFileSync(own).equals(readFileSync(saved))) differing.push(name);
  }
  return differing;
}

/** Workspaces go with their store: under another, a folder's number could be another person's task. */
function moveAside({ backups, tasks, routing, database }: Home): string | null {
  const former = [tasks, routing, database, `${database}-wal`, `${database}-shm`].filter((path) =>
    existsSync(path),
  );
  if (former.length === 0) return null;

  mkdirSync(backups, { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(join(backups, `replaced-${stamp(Date.now())}-`));
  for (const path of former) renameSync(path, join(folder, basename(path)));
  return folder;
}
