import { dayOf, oneLine } from '../contracts/text.ts';
import type { Words } from '../outbox/wording.ts';
import type { Store } from '../store/store.ts';
import { findNotes } from './notes.ts';
import { search } from './search.ts';

/** What one scope holds about some words, a dated line for each find. */
export type Recall = (scope: string, words: string, w: Words) => Promise<string[]>;

const MOST_NOTES = 3;
const MOST_PASSAGES = 8;

export function recaller(store: Store, timeZone: string | undefined): Recall {
  return async (scope, words, { memory: w, verdict }) => {
    const notes = await findNotes(store.db, scope, words, MOST_NOTES);
    const passages = await search(store, scope, words, MOST_PASSAGES);

    return [
      ...notes.map(({ text, created_at }) => ({
        at: created_at,
        from: w.from.note,
        text: oneLine(text, 400),
      })),
      ...passages.map(({ at, kind, task, excerpt }) => ({
        at,
        from: kind === 'said' || kind === 'answer' ? w.from[kind] : `#${task}, ${verdict[kind]}`,
        text: excerpt,
      })),
    ].map(({ at, from, text }) => `- ${dayOf(at, timeZone)}, ${from}: ${text}`);
  };
}
