// What became of each expert in a change that may concern many.

import { setImmediate } from 'node:timers/promises';
import { InputError } from '../config/yaml.ts';
import { type Phrase, Refusal } from '../outbox/wording.ts';

/** Among many results, a `routine` remark is left to the tally, and one that `asks` for a grant is cut to that. */
export type Remark = Phrase & { routine?: boolean; asks?: Phrase };

export const routine = (phrase: Phrase): Remark => Object.assign(phrase, { routine: true });
export const asking = (asks: Phrase, phrase: Phrase): Remark => Object.assign(phrase, { asks });

export interface Result {
  id?: string;
  ok: boolean;
  remarks: Remark[];
  /** All of its remarks. */
  phrase: Phrase;
}

export function resultOf(id: string | undefined, ok: boolean, remarks: Remark[]): Result {
  return { id, ok, remarks, phrase: (w) => remarks.map((remark) => remark(w)).join('\n') };
}

export interface Progress {
  signal?: AbortSignal;
  /** `total` is unknown while a source is still being read. */
  onProgress?(done: number, total?: number): void;
}

const AT_ONCE = 4;

/** A refusal is this one's result, and stops no other. */
export async function attempt(id: string, work: () => Promise<Remark[]>): Promise<Result> {
  try {
    return resultOf(id, true, await work());
  } catch (error) {
    if (error instanceof Refusal) return resultOf(id, false, [error.phrase]);
    if (error instanceof InputError) return resultOf(id, false, [() => error.message]);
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
