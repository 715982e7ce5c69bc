// The store holds every pack's files. A folder on disk is only a copy, made when a run first needs it.

import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { lstat, mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Refusal } from '../outbox/wording.ts';
import { getBlob, putBlob } from '../store/blobs.ts';
import { toJson } from '../store/json.ts';
import type { Db, Tx } from '../store/schema.ts';
import { audit } from './audit.ts';
import { hashOf } from './hash.ts';
import type { Pack, PackFile } from './pack.ts';
import type { Version } from './version.ts';

/** Stores a version, not yet validated or granted. One that is already there is left as it is. */
export async function putPack(tx: Tx, { hash, source, card, files, findings }: Pack): Promise<void> {
  const added = await tx
    .insertInto('packs')
    .values({
      hash,
      expert: card.id,
      source,
      card: toJson(card),
      findings: toJson(findings),
      validated: 0,
      granted: 0,
      created_at: Date.now(),
    })
    .onConflict((conflict) => conflict.doNothing())
    .returning('hash')
    .executeTakeFirst();

  for (const { path, bytes, executable } of added ? files : []) {
    const blob_hash = await putBlob(tx, bytes);
    await tx
      .insertInto('pack_files')
      .values({ pack_hash: hash, path, blob_hash, executable: executable ? 1 : 0 })
      .execute();
  }
}

/** All of a version's files, or those with these paths. */
export async function filesOf(db: Db, hash: string, paths?: string[]): Promise<PackFile[]> {
  const rows = await db
    .selectFrom('pack_files')
    .selectAll()
    .where('pack_hash', '=', hash)
    .orderBy('path')
    .execute();
  const files: PackFile[] = [];

  for (const { path, blob_hash, executable } of rows.filter(({ path }) => paths?.includes(path) ?? true)) {
    files.push({ path, bytes: await getBlob(db, blob_hash), executable: executable === 1 });
  }
  return files;
}

export async function writeFiles(files: PackFile[], folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });

  for (const { path, bytes, executable } of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), bytes, { mode: executable ? 0o755 : 0o644 });
  }
}

/** The version's folder under `packs`, checked against its hash. It appears whole or not at all. */
export async function unpack(db: Db, { hash, card: { id } }: Version, packs: string): Promise<string> {
  const folder = join(packs, hash);
  const wasThere = existsSync(folder);
  if (wasThere && (await hashAt(id, folder)) === hash) return folder;

  const files = await filesOf(db, hash);
  if (hashOf(id, files) !== hash) throw new Refusal((w) => w.roster.damagedInStore(id));

  const draft = `${folder}.${randomUUID()}`;
  try {
    await writeFiles(files, draft);
    if (wasThere) await rm(folder, { recursive: true, force: true });
    await rename(draft, folder);
  } catch (error) {
    // Another run may have put it there first.
    await rm(draft, { recursive: true, force: true });
    if ((await hashAt(id, folder)) !== hash) throw error;
  }

  if (wasThere)
    await audit(db, {
      expert: id,
      action: 'rebuild',
      actor: 'gateway',
      note: `${folder} did not match its hash`,
    });
  return folder;
}

/** Undefined if it cannot be read, or holds anything but files and folders. */
async function hashAt(id: string, folder: string): Promise<string | undefined> {
  const files: PackFile[] = [];

  try {
    for (const path of await readdir(folder, { recursive: true })) {
      const info = await lstat(join(folder, path));
      if (info.isDirectory()) continue;
      if (!info.isFile()) return undefined;

      files.push({ path, bytes: await readFile(join(folder, path)), executable: (info.mode & 0o100) !== 0 });
    }
    return hashOf(id, files);
  } catch {
    return undefined;
  }
}
