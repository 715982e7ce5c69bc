// What every kind of source is given, and what it gives back.

import { mkdir, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Finding } from '../../contracts/expert.ts';
import { nameFrom } from './address.ts';
import { type Allowance, type Damage, extract, stemOf } from './archive.ts';

export interface Landing {
  /** A temporary folder, which is removed whole. */
  scratch: string;
  allowance: Allowance;
  signal: AbortSignal;
}

export interface Landed {
  path: string;
  findings: Finding[];
  damage?: Damage[];
}

/** A new folder with exactly this name, since a pack that has no name takes its folder's. */
export async function folderNamed(name: string, { scratch }: Landing): Promise<string> {
  const folder = join(await mkdtemp(join(scratch, 'in-')), nameFrom(name));
  await mkdir(folder);
  return folder;
}

export async function unpacked(file: string, landing: Landing, damage?: Damage[]): Promise<string> {
  const folder = await folderNamed(stemOf(file), landing);
  await extract(file, folder, landing.allowance, damage);
  return folder;
}
