import { createHash } from 'node:crypto';
import type { Db } from './schema.ts';

/** Stores bytes under their SHA-256, once however often they come. */
export async function putBlob(db: Db, bytes: Uint8Array): Promise<string> {
  const hash = createHash('sha256').update(bytes).digest('hex');
  const stored_at = Date.now();

  await db
    .insertInto('blobs')
    .values({ hash, bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), stored_at })
    .onConflict((conflict) => conflict.column('hash').doUpdateSet({ stored_at }))
    .execute();
  return hash;
}

export async function getBlob(db: Db, hash: string): Promise<Buffer> {
  const { bytes } = await db
    .selectFrom('blobs')
    .select('bytes')
    .where('hash', '=', hash)
    .executeTakeFirstOrThrow();
  return bytes;
}
