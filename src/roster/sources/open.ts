// Gets a source onto the disk, as a folder or one file in which to look for packs.

import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { Refusal } from '../../outbox/wording.ts';
import { addressOf, nameFrom } from './address.ts';
import { type Allowance, allowance, type Damage, formatOf, isArchive } from './archive.ts';
import { fromGit } from './git.ts';
import { fromHub } from './hub.ts';
import { folderNamed, type Landed, type Landing, unpacked } from './landing.ts';
import { fromWeb } from './web.ts';

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

export type Source = string | Upload;

export interface SourceOptions {
  /** SkillHub's base URL. */
  hub: string;
  signal?: AbortSignal | undefined;
}

export interface OpenSource extends Landed {
  /** Where to update from. Undefined for a local folder or plain file, whose packs keep their own paths. */
  origin: string | undefined;
  /** What is left for the archives under `path`. */
  allowance: Allowance;
  close(): Promise<void>;
}

/** Throws a `Refusal`, or the signal's reason, and then leaves nothing behind. */
export async function openSource(
  source: Source,
  { hub, signal = new AbortController().signal }: SourceOptions,
): Promise<OpenSource> {
  signal.throwIfAborted();

  if (typeof source !== 'string') {
    return land(`upload:${nameFrom(source.name)}`, signal, (landing) => fromUpload(source, landing));
  }

  const address = addressOf(source);
  switch (address.kind) {
    case 'local':
      return openLocal(address.path, source, signal);
    case 'web':
      return land(address.origin, signal, (landing) => fromWeb(address.url, address.origin, landing));
    case 'git':
      return land(address.origin, signal, (landing) => fromGit(address, landing));
    case 'hub':
      return land(address.origin, signal, (landing) => fromHub(hub, address.skill, landing));
    case 'upload':
      throw new Refusal((w) => w.source.uploadNotKept);
  }
}

async function openLocal(path: string, typed: string, signal: AbortSignal): Promise<OpenSource> {
  const info = await stat(path).catch(() => undefined);

  // An address typed without its scheme is taken for a path, and may still hold a password.
  const named = typed.replace(/^[^/]*:[^/]*@/, '');
  if (!info?.isDirectory() && !info?.isFile()) throw new Refusal((w) => w.source.noPath(named));

  if (info.isFile() && (await isPacked(path))) {
    return land(path, signal, (landing) => salvaged(path, landing));
  }
  return { path, origin: undefined, findings: [], allowance: allowance(signal), close: async () => {} };
}

async function fromUpload({ name, bytes }: Upload, landing: Landing): Promise<Landed> {
  const file = join(await folderNamed(parse(nameFrom(name)).name, landing), nameFrom(name));
  await writeFile(file, bytes);

  return (await isPacked(file)) ? salvaged(file, landing) : { path: file, findings: [] };
}

async function salvaged(file: string, landing: Landing): Promise<Landed> {
  const damage: Damage[] = [];
  return { path: await unpacked(file, landing, damage), findings: [], damage };
}

async function isPacked(file: string): Promise<boolean> {
  return isArchive(file) || Boolean(await formatOf(file).catch(() => undefined));
}

async function land(
  origin: string,
  signal: AbortSignal,
  fetch: (landing: Landing) => Promise<Landed>,
): Promise<OpenSource> {
  const scratch = await mkdtemp(join(tmpdir(), 'skillmoe-source-'));
  const close = () => rm(scratch, { recursive: true, force: true, maxRetries: 3 });
  const landing = { scratch, signal, allowance: allowance(signal) };

  try {
    return { ...(await fetch(landing)), origin, allowance: landing.allowance, close };
  } catch (error) {
    await close();
    throw error;
  }
}
