// An installed expert as a pack that installs elsewhere: its files and its card, and nothing of this gateway's.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { stringify } from 'yaml';
import { manifestFields } from '../contracts/expert.ts';
import type { Db } from '../store/schema.ts';
import { withoutSecretSettings } from './admission/settings.ts';
import type { PackFile } from './pack.ts';
import { filesOf, writeFiles } from './pack-store.ts';
import type { Expert } from './roster.ts';

const MANIFEST = 'expert.yaml';
const KEYS = ['description', 'triggers', ...Object.keys(manifestFields)];

/** Private files never entered the store. `mask` hides any key that an author left in the rest. */
export async function exportedFiles(
  db: Db,
  expert: Expert,
  mask: (text: string) => string,
  newer: PackFile[] = [],
): Promise<PackFile[]> {
  const stored = await filesOf(db, expert.hash);
  const files = [...stored.filter(({ path }) => !newer.some((file) => file.path === path)), ...newer];
  const asWritten =
    !expert.completed &&
    Object.keys(expert.edits).length === 0 &&
    files.some(({ path }) => path === MANIFEST);

  const card = Object.fromEntries(Object.entries(expert.portable).filter(([key]) => KEYS.includes(key)));
  const manifest = {
    path: MANIFEST,
    bytes: Buffer.from(stringify(card, { aliasDuplicateObjects: false })),
    executable: false,
  };
  const all = asWritten ? files : [...files.filter(({ path }) => path !== MANIFEST), manifest];

  // Keys are ASCII, and Latin-1 gives every other byte back as it was.
  return all.map((file) => {
    if (file.bytes.includes(0)) return file;

    const text = withoutSecretSettings(file.path, file.bytes.toString('latin1'));
    return { ...file, bytes: Buffer.from(mask(text), 'latin1') };
  });
}

export async function tarball(id: string, files: PackFile[]): Promise<Buffer> {
  const { create } = await import('tar');
  const cwd = await mkdtemp(join(tmpdir(), 'skillmoe-export-'));

  try {
    await writeFiles(files, join(cwd, id));
    return await buffer(create({ cwd, gzip: true, portable: true }, [id]));
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}
