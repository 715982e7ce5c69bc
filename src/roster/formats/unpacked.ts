// Archives met while reading a source. Each is unpacked into a temporary folder, which is always removed.

import { mkdir, mkdtemp, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../../contracts/text.ts';
import type { PackFile } from '../pack.ts';
import { type Allowance, extract } from '../sources/archive.ts';
import { finding } from './contents.ts';
import { type Gathering, namesIn } from './folder.ts';
import { CHILD_ARCHIVE } from './skillhub.ts';

export async function scratchFolder(): Promise<string> {
  return realpath(await mkdtemp(join(tmpdir(), 'skillmoe-pack-')));
}

export function discard(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}

/** Adds each `skills/CHILD.zip` as the folder `skills/CHILD`. One that is refused stops no other. */
export async function addChildren(gathering: Gathering, allowed: Allowance): Promise<void> {
  for (const archive of gathering.files.filter(({ path }) => CHILD_ARCHIVE.test(path))) {
    const path = archive.path.replace(/\.zip$/i, '');
    if (gathering.files.some((file) => file.path.startsWith(`${path}/`))) continue;

    const scratch = await scratchFolder();
    try {
      const folder = await unpackChild(gathering, archive, scratch, allowed);
      if (folder) await gathering.add(folder, path, scratch);
    } finally {
      await discard(scratch);
    }
  }
}

async function unpackChild(
  gathering: Gathering,
  { path, bytes }: PackFile,
  scratch: string,
  allowed: Allowance,
): Promise<string | undefined> {
  const file = join(scratch, 'child.zip');
  const into = join(scratch, 'child');
  await writeFile(file, bytes);
  await mkdir(into);

  try {
    await extract(file, into, allowed);
    return await withoutWrapper(into);
  } catch (error) {
    const problem = messageOf(error).replaceAll(file, path).replaceAll('child.zip', path);
    const kind = { check: 'source', rule: 'bad-child', level: 'review', file: path } as const;

    gathering.note(finding(kind, (w) => w.format.badChild(problem)));
    return undefined;
  }
}

async function withoutWrapper(folder: string): Promise<string> {
  const [only, ...others] = await namesIn(folder);
  if (!only || others.length > 0) return folder;

  return (await stat(join(folder, only))).isDirectory() ? join(folder, only) : folder;
}
