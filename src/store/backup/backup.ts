// Takes a backup of either database. Processes may be working on it: the snapshot is one read transaction, which
// holds up no writer.

import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Home } from '../../config/home.ts';
import { shownUrl } from '../../config/secrets.ts';
import { InputError } from '../../config/yaml.ts';
import { messageOf } from '../../contracts/text.ts';
import { inspect, reading } from '../sqlite/file.ts';
import { howToMove, sqliteHasTasks } from '../unmoved.ts';
import { FORMAT, type Manifest, pack, SETTINGS, stamp, withStage } from './archive.ts';

interface Options {
  /** PostgreSQL's URL. Without one, it is the home's SQLite file that is backed up. */
  database?: string;
  settings?: string[];
  /** Refuses a PostgreSQL with no tasks beside a SQLite file with some, as it is hardly the store that was meant. */
  wary?: boolean;
}

export async function backUp(home: Home, file: string, options: Options = {}): Promise<Manifest> {
  const { database, settings: wanted = SETTINGS, wary } = options;
  if (existsSync(file)) throw new InputError(`${file} already exists. Give another name, or a folder.`);

  return withStage(home, async (stage) => {
    const takenAt = new Date().toISOString();
    const contents = await snapshot(home, database, stage.database);

    if (wary && database && !contents?.tasks && sqliteHasTasks(home)) {
      throw new InputError(`Nothing was backed up. ${howToMove(home)}`);
    }
    if (!contents) {
      throw new InputError(`There is no store in ${database ? shownUrl(database) : home.root} to back up.`);
    }

    const settings = wanted.filter((name) => existsSync(join(home.root, name)));
    for (const name of settings) await copyFile(join(home.root, name), join(stage.root, name));

    const manifest = { format: FORMAT, takenAt, settings, ...contents };
    await pack(stage, manifest, file);
    return manifest;
  });
}

/** Keeps the store in the home's backups folder, since it is about to be changed. Returns the file. */
export async function backUpBefore(change: 'migration' | 'restore', home: Home, database?: string) {
  const file = join(home.backups, `before-${change}-${stamp(Date.now())}-${randomUUID().slice(0, 4)}.tar.gz`);

  await backUp(home, file, { database });
  return file;
}

/** A store, fit to be shown. */
export function nameOf(home: Home, database: string | undefined): string {
  return database ? shownUrl(database) : home.database;
}

/** Says what it holds, or nothing if there is no store. */
async function snapshot(home: Home, database: string | undefined, to: string) {
  try {
    if (database) await (await import('../postgres/snapshot.ts')).snapshotPostgres(database, to);
    else if (existsSync(home.database))
      reading(home.database, (store) => store.prepare('vacuum into ?').run(to));

    return existsSync(to) ? inspect(to) : undefined;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Cannot take a snapshot of ${nameOf(home, database)}: ${messageOf(error)}.`);
  }
}
