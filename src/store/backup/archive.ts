// A backup is one .tar.gz: a manifest, a snapshot of the store, and the configuration. The snapshot is a SQLite file
// with the schema that both databases share, so its rows fit either.

import { createReadStream, createWriteStream, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { chmod, open, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { create, extract } from 'tar';
import { z } from 'zod';
import { type Home, openHome } from '../../config/home.ts';
import { InputError } from '../../config/yaml.ts';
import { messageOf, tryJson } from '../../contracts/text.ts';
import { inspect } from '../sqlite/file.ts';

/** Rises when an older SkillMoE could no longer read the archive. */
export const FORMAT = 1;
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

/** The file has its name only once all of it is on the disk. */
export async function pack({ root: folder }: Home, manifest: Manifest, file: string): Promise<void> {
  const names = [MANIFEST, STORE, ...manifest.settings];
  await writeFile(join(folder, MANIFEST), JSON.stringify(manifest, null, 2));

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
