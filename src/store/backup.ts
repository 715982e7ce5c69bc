// A backup is one .tar.gz: a manifest, a snapshot of the store, and the configuration. The snapshot is a SQLite file
// with the schema that both databases share, so its rows fit either.

import { createReadStream, createWriteStream, existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { chmod, copyFile, open, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import Database from 'better-sqlite3';
import { create, extract } from 'tar';
import { z } from 'zod';
import { type Home, openHome } from '../config/home.ts';
import { InputError } from '../config/yaml.ts';
import { messageOf, tryJson } from '../contracts/text.ts';

/** Rises when an older SkillMoE could no longer read the archive. */
const FORMAT = 1;
const MANIFEST = 'manifest.json';
const STORE = 'skillmoe.db';
export const SETTINGS = ['config.yaml', '.env'];

const count = z.number().int();
const manifestSchema = z.object({
  format: count,
  /** How many migrations the store has had. */
  schema: count,
  takenAt: z.iso.datetime(),
  settings: z.array(z.enum(SETTINGS)),
  tasks: count,
  experts: count,
  notes: count,
});

export type Manifest = z.infer<typeof manifestSchema>;

/** A gateway may be running: the snapshot is one read transaction, which holds up no writer. */
export function backUp(home: Home, file: string, wanted = SETTINGS): Promise<Manifest> {
  if (!existsSync(home.database)) throw new InputError(`There is no store in ${home.root} to back up.`);
  if (existsSync(file)) throw new InputError(`${file} already exists. Give another name, or a folder.`);

  return withStage(home, async (stage) => {
    const takenAt = new Date().toISOString();
    const contents = snapshot(home.database, stage.database);

    const settings = wanted.filter((name) => existsSync(join(home.root, name)));
    for (const name of settings) await copyFile(join(home.root, name), join(stage.root, name));

    const manifest = { format: FORMAT, takenAt, settings, ...contents };
    await writeFile(join(stage.root, MANIFEST), JSON.stringify(manifest, null, 2));
    await archive(stage.root, [MANIFEST, STORE, ...settings], file);
    return manifest;
  });
}

/** Unpacks a backup into `stage`, and refuses one that is not whole. */
export async function unpack(file: string, stage: Home): Promise<Manifest> {
  const damaged = (why: string) =>
    new InputError(`${file} is damaged, or is not a SkillMoE backup (${why}). Nothing was changed.`);
  const names = [MANIFEST, STORE, ...SETTINGS];
  const filter = (name: string, entry: object) =>
    names.includes(name) && 'type' in entry && entry.type === 'File';

  try {
    const files = extract({ cwd: stage.root, strict: true, preserveOwner: false, filter });
    await pipeline(createReadStream(file), createGunzip(), files);
  } catch (error) {
    throw error instanceof Error && 'syscall' in error ? error : damaged(messageOf(error));
  }

  const json = tryJson(await readFile(join(stage.root, MANIFEST), 'utf8').catch(() => ''));
  const { format = FORMAT } = manifestSchema.pick({ format: true }).safeParse(json).data ?? {};
  if (format > FORMAT) throw tooNew(file);

  const manifest = manifestSchema.safeParse(json).data;
  if (!manifest) throw damaged('it has no manifest');

  try {
    for (const name of [STORE, ...manifest.settings]) await chmod(join(stage.root, name), 0o600);
    inspect(stage.database);
  } catch (error) {
    throw damaged(messageOf(error));
  }
  return manifest;
}

export function tooNew(file: string): InputError {
  return new InputError(`${file} was made by a newer SkillMoE. Upgrade this one. Nothing was changed.`);
}

/** A home of its own inside the real one: as private, and on the same disk, so that files move by renaming. */
export async function withStage<T>(home: Home, work: (stage: Home) => Promise<T>): Promise<T> {
  const stage = openHome(mkdtempSync(join(home.root, 'stage-')));
  const remove = () => rmSync(stage.root, { recursive: true, force: true });
  process.once('exit', remove);

  try {
    return await work(stage);
  } finally {
    process.off('exit', remove);
    remove();
  }
}

/** For a file's name, such as 20260131T040000Z. */
export function stamp(now: number): string {
  return new Date(now).toISOString().replace(/[-:]|\.\d+/g, '');
}

export function reading<T>(file: string, read: (database: Database.Database) => T): T {
  const database = new Database(file, { readonly: true, timeout: 10_000 });

  try {
    return read(database);
  } finally {
    database.close();
  }
}

function snapshot(from: string, to: string) {
  try {
    reading(from, (store) => store.prepare('vacuum into ?').run(to));
    return inspect(to);
  } catch (error) {
    throw new InputError(`Cannot take a snapshot of ${from}: ${messageOf(error)}.`);
  }
}

/** Says what a store holds, or throws if it is not sound. */
function inspect(file: string) {
  return reading(file, (store) => {
    const finding = store.pragma('integrity_check(1)', { simple: true });
    if (finding !== 'ok') throw new Error(String(finding));

    const rows = (table: string) => Number(store.prepare(`select count(*) from ${table}`).pluck().get());
    return {
      schema: rows('migrations'),
      tasks: rows('tasks'),
      experts: rows('experts'),
      notes: rows('notes') + rows('memories'),
    };
  });
}

/** The file has its name only once all of it is on the disk. */
async function archive(folder: string, names: string[], file: string): Promise<void> {
  const draft = `${file}.${process.pid}.partial`;
  const discard = () => rmSync(draft, { force: true });
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  process.once('exit', discard);

  try {
    for (const name of names) await chmod(join(folder, name), 0o600);
    await pipeline(
      create({ cwd: folder, portable: true, strict: true }, names),
      createGzip(),
      createWriteStream(draft, { flags: 'wx', mode: 0o600 }),
    );

    const written = await open(draft);
    await written.sync().finally(() => written.close());
    await rename(draft, file);
  } finally {
    process.off('exit', discard);
    discard();
  }
}
