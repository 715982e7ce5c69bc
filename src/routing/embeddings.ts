// The embeddings of the cards' texts. Each is asked for once, and kept in the store.

import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Embedder } from '../models/embedder.ts';
import type { Db } from '../store/schema.ts';
import { type Embeddings, quantised } from './model/meaning.ts';
import { lessonOf, type Routable } from './router.ts';

/** The larger the roster, the fewer of each card's texts are embedded. */
const TEXTS = { inAll: 30_000, fewestOfACard: 3, mostOfACard: 32 };
const BATCH = 10;
const OWNER = { scope: 'roster', author: 'roster' };

/** Undefined while the endpoint fails. What it gave before that is kept. */
export async function embeddingsOf(
  db: Db,
  embedder: Embedder,
  cards: Routable[],
  signal: AbortSignal,
): Promise<Embeddings | undefined> {
  const each = Math.max(TEXTS.fewestOfACard, Math.min(TEXTS.mostOfACard, TEXTS.inAll / cards.length));
  const keyOf = (text: string) => createHash('sha256').update(`${embedder.model}\0${text}`).digest('base64');
  const all: Embeddings = [];

  for (const { description, examples } of cards.map(lessonOf)) {
    const texts = [description, ...examples].slice(0, each);
    const rows = await db.selectFrom('embeddings').selectAll().where('key', 'in', texts.map(keyOf)).execute();
    const known = new Map(rows.map(({ key, vector }) => [key, Int8Array.from(vector)]));

    for (
      const missing = [...new Set(texts)].filter((text) => !known.has(keyOf(text)));
      missing.length > 0;
    ) {
      const batch = missing.splice(0, BATCH);
      const vectors = await embedder.embed(batch, OWNER, signal);
      if (!vectors) return undefined;

      const added = batch.map((text, at) => ({
        key: keyOf(text),
        vector: Buffer.from(quantised(vectors[at] ?? []).buffer),
      }));
      await db
        .insertInto('embeddings')
        .values(added)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      for (const { key, vector } of added) known.set(key, Int8Array.from(vector));
    }

    all.push(texts.flatMap((text) => known.get(keyOf(text)) ?? []));
    await setImmediate(undefined, { signal });
  }
  return all;
}
