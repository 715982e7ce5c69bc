import { dayOf, oneLine } from '../contracts/text.ts';
import type { Words } from '../outbox/wording.ts';
import type { Store } from '../store/store.ts';
import type { Knowledge } from './knowledge.ts';
import { search } from './search.ts';

/** What one scope holds about some words, a dated line for each find. */
export type Recall = (scope: string, words: string, w: Words) => Promise<string[]>;

const MOST_NOTES = 3;
const MOST_PASSAGES = 8;

export function recaller(store: Store, knowledge: Knowledge, timeZone: string | undefined): Recall {
  return async (scope, words, { memory: w, verdict }) => {
    const { notes } = await knowledge.find(scope, words);
    const passages = await search(store, scope, words, MOST_PASSAGES);

    return [
      ...notes.slice(0, MOST_NOTES).map(({ text, at }) => ({
        at,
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
