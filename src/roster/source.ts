// Finds the packs in a source: one expert's folder, its SKILL.md, or a folder of many.

import { existsSync } from 'node:fs';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { expandPath } from '../config/home.ts';
import { InputError } from '../config/yaml.ts';
import { messageOf } from '../contracts/text.ts';
import { Refusal } from '../outbox/wording.ts';
import { filesUnder } from '../tools/confine.ts';
import { type Pack, type PackFile, readPack } from './pack.ts';

export type Found = { pack: Pack } | { folder: string; problem: string };

const LARGEST_PACK_MEGABYTES = 50;
const DEEPEST_PACK = 4;
const CLUTTER = /^(\.git|\.DS_Store|__MACOSX|node_modules)$/;

/** Yields one pack at a time, so that a large collection is never in memory whole. A bad pack stops no other. */
export async function* packsIn(source: string): AsyncGenerator<Found> {
  const path = expandPath(source);
  const info = await stat(path).catch(() => undefined);
  if (!info) throw new Refusal((w) => w.roster.noSource(source));

  const root = basename(path) === 'SKILL.md' ? dirname(path) : path;
  const folders = root !== path || info.isDirectory() ? await packFolders(root, DEEPEST_PACK) : [];
  if (folders.length === 0) throw new Refusal((w) => w.roster.noPack(source));

  for (const folder of folders) {
    try {
      yield { pack: readPack(await readFolder(folder), folder) };
    } catch (error) {
      yield { folder, problem: messageOf(error) };
    }
  }
}

async function packFolders(folder: string, depth: number): Promise<string[]> {
  if (existsSync(join(folder, 'SKILL.md'))) return [folder];
  if (depth === 0) return [];

  const found: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    if (entry.isFile() || CLUTTER.test(entry.name)) continue;
    found.push(...(await packFolders(join(folder, entry.name), depth - 1)));
  }
  return found.sort();
}

async function readFolder(folder: string): Promise<PackFile[]> {
  const files: PackFile[] = [];
  let total = 0;

  for (const path of await filesUnder(folder, (name) => CLUTTER.test(name))) {
    const { size, mode } = await stat(join(folder, path));
    total += size;
    if (total > LARGEST_PACK_MEGABYTES * 2 ** 20) {
      throw new InputError(
        `${folder}: a pack may hold ${LARGEST_PACK_MEGABYTES} MB. Move its large files out`,
      );
    }
    files.push({ path, bytes: await readFile(join(folder, path)), executable: (mode & 0o100) !== 0 });
  }
  return files;
}
