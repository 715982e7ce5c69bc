// What became of each expert in a change that may concern many.

import { setImmediate } from 'node:timers/promises';
import { InputError } from '../config/yaml.ts';
import { type Phrase, Refusal } from '../outbox/wording.ts';

export interface Result {
  id?: string;
  ok: boolean;
  phrase: Phrase;
}

export interface Progress {
  signal?: AbortSignal;
  /** `total` is unknown while a source is still being read. */
  onProgress?(done: number, total?: number): void;
}

const AT_ONCE = 4;

/** A refusal is this one's result, and stops no other. */
export async function attempt(id: string, work: () => Promise<Phrase[]>): Promise<Result> {
  try {
    const phrases = await work();
    return { id, ok: true, phrase: (w) => phrases.map((phrase) => phrase(w)).join('\n') };
  } catch (error) {
    if (error instanceof Refusal) return { id, ok: false, phrase: error.phrase };
    if (error instanceof InputError) return { id, ok: false, phrase: () => error.message };
    throw error;
  }
}

/** For work that mostly waits, on a model or on the network. The results keep the items' order. */
export async function fewAtOnce<Item, Outcome>(
  items: Item[],
  { signal, onProgress }: Progress,
  work: (item: Item) => Promise<Outcome>,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const waiting = items.entries();
  let done = 0;

  const worker = async () => {
    for (const [at, item] of waiting) {
      // The store answers without leaving the event loop, so the bot gets its turn here.
      await setImmediate(undefined, { signal });
      outcomes[at] = await work(item);
      onProgress?.(++done, items.length);
    }
  };

  await Promise.all(Array.from({ length: AT_ONCE }, worker));
  return outcomes;
}
