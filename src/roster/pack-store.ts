// The store holds every pack's files. A folder on disk is only a copy, made when a run first needs it.

import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Finding } from '../contracts/expert.ts';
import { getBlob, putBlob } from '../store/blobs.ts';
import { toJson } from '../store/json.ts';
import type { Db, Tx } from '../store/schema.ts';
import type { Pack } from './pack.ts';

/** Stores a version, not yet validated or granted. One that is already there is left as it is. */
export async function putPack(
  tx: Tx,
  { hash, source, card, files }: Pack,
  findings: Finding[],
): Promise<void> {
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

export async function writePack(db: Db, hash: string, folder: string): Promise<void> {
  for (const file of await db.selectFrom('pack_files').selectAll().where('pack_hash', '=', hash).execute()) {
    const path = join(folder, file.path);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, await getBlob(db, file.blob_hash), { mode: file.executable ? 0o755 : 0o644 });
  }
}

/** The pack's folder under `packs`. It appears whole or not at all, whoever else is writing it. */
export async function unpack(db: Db, hash: string, packs: string): Promise<string> {
  const folder = join(packs, hash);
  if (existsSync(folder)) return folder;

  const draft = `${folder}.${randomUUID()}`;
  try {
    await writePack(db, hash, draft);
    await rename(draft, folder);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (!existsSync(folder)) throw error;
  }
  return folder;
}
