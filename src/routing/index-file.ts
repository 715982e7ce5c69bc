// The saved index. It is only a copy of what the store holds, so one that cannot be read is built again.

import { randomUUID } from 'node:crypto';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import type { Index } from './model/build.ts';

export interface Built {
  index: Index;
  /** Of the texts that it was built from, by expert. */
  prints: Map<string, string>;
  /** The learnt examples in it, by id, with their experts. */
  learnt: Map<number, string>;
  /** The model that its embeddings are from. */
  embedder: string | undefined;
}

/** Raise it when the features, the training or the shape changes. */
const FORMAT = 1;

export async function loadIndex(file: string): Promise<Built | undefined> {
  try {
    const { format, built } = deserialize(await readFile(file));
    return format === FORMAT ? built : undefined;
  } catch {
    return undefined;
  }
}

export async function saveIndex(file: string, built: Built): Promise<void> {
  const draft = `${file}.${randomUUID()}`;

  try {
    await writeFile(draft, serialize({ format: FORMAT, built }), { mode: 0o600 });
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}
