// Puts a backup in the place of a home's store. All that can go wrong does so in a stage or in one transaction, before
// the home is touched, and what was there is kept in the backups folder.

import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pino } from 'pino';
import { databaseFrom } from '../../config/database.ts';
import type { Home } from '../../config/home.ts';
import { readSources } from '../../config/load.ts';
import type { Variables } from '../../config/variables.ts';
import { InputError } from '../../config/yaml.ts';
import { markRestored } from '../bookmarks.ts';
import { tryLock } from '../lock.ts';
import { MIGRATIONS } from '../migrate.ts';
import type { Db, Tx } from '../schema.ts';
import { reading } from '../sqlite/file.ts';
import { openSqlite } from '../sqlite/store.ts';
import { openStore, type Store } from '../store.ts';
import { type Manifest, stamp, tooNew, unpack, withStage } from './archive.ts';
import { backUpBefore, nameOf } from './backup.ts';
import { carriedTables } from './copy.ts';
import { type LastId, skipIds } from './ids.ts';

export interface Restored extends Manifest {
  /** Where it went. */
  store: string;
  inFlight: Awaited<ReturnType<typeof inFlight>>;
  /** Settings that the home has otherwise than the backup. They stay as the home has them. */
  kept: string[];
  /** The folder that has the former SQLite store and the workspaces. */
  setAside: string | null;
  /** The backup of what PostgreSQL held. */
  backedUp: string | null;
}

interface Options {
  /** The caller vouches that no gateway went on from the store after the snapshot. */
  resume?: boolean;
  environment?: Variables;
}

const silent = pino({ level: 'silent' });

export async function restore(home: Home, file: string, options: Options = {}): Promise<Restored> {
  const { resume = false, environment = {} } = options;
  const unlock = tryLock(home.lock);
  if (!unlock)
    throw new InputError(`A gateway is running on ${home.root}. Stop it first. Nothing was changed.`);

  return withStage(home, async (stage) => {
    const manifest = await unpack(file, stage);
    if (manifest.schema > MIGRATIONS.length) throw tooNew(file);

    const database = nextDatabase(home, stage, environment);
    const outcome = await withStaged(stage, async (staged) => ({
      inFlight: await staged.transaction((tx) => prepare(tx, lastIds(home), resume)),
      backedUp: database ? await intoPostgres(staged, home, database) : null,
    }));

    const kept = placeSettings(manifest.settings, stage, home);
    const setAside = moveAside(home);
    if (!database) renameSync(stage.database, home.database);

    return { ...manifest, store: nameOf(home, database), ...outcome, kept, setAside };
  }).finally(unlock);
}

/** The one that the next start will use: each settings file is the home's own or, if it has none, the backup's. */
function nextDatabase(home: Home, stage: Home, environment: Variables): string | undefined {
  const either = (name: 'config' | 'env') => (existsSync(home[name]) ? home[name] : stage[name]);
  return databaseFrom(
    readSources({ ...home, config: either('config'), env: either('env') }),
    home,
    environment,
  );
}

/** Opening it brings an older backup up to date. */
async function withStaged<T>(stage: Home, work: (staged: Store) => Promise<T>): Promise<T> {
  const staged = await openSqlite(stage.database, silent);
  return work(staged).finally(staged.close);
}

async function prepare(tx: Tx, used: LastId[], resume: boolean) {
  await skipIds(tx, 'sqlite', used, await carriedTables(tx));
  await tx.updateTable('outbox').set({ unsure: 1 }).where('state', '=', 'pending').execute();
  await forgetWorkers(tx);
  if (!resume) await markRestored(tx);
  return inFlight(tx);
}

/** Their workspaces have gone on since the snapshot, or are set aside. */
async function forgetWorkers(tx: Tx): Promise<void> {
  await tx.updateTable('tasks').set({ worker: null }).where('worker', 'is not', null).execute();
  await tx.deleteFrom('jobs').where('lane', '=', 'errand').execute();
  await tx.updateTable('jobs').set({ label: '' }).execute();
  await tx.deleteFrom('errands').execute();
  await tx.deleteFrom('crew').execute();
}

/** Returns the backup of what the database held, if it held anything. */
async function intoPostgres(staged: Store, home: Home, database: string): Promise<string | null> {
  const { asRestorer, replace } = await import('../postgres/replace.ts');
  const store = await openStore(home, asRestorer(database), silent);
  let backedUp: string | null = null;

  await replace(staged, store, database, async () => {
    // Someone who only wants a look at a backup must not set back the installation that it came from.
    if (!existsSync(home.config)) {
      throw new InputError(
        `The backup's config.yaml names ${nameOf(home, database)}, which is not empty. To replace what is there, ` +
          `name it in ${home.config}. To restore into SQLite, leave that file empty. Nothing was changed.`,
      );
    }
    backedUp ??= await backUpBefore('restore', home, database);
  }).finally(store.close);

  return backedUp;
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

/** The numbers that were given out after the snapshot. */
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
