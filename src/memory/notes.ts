import { type Owner, ownedBy } from '../store/owner.ts';
import type { Db } from '../store/schema.ts';
import { termsOf } from './terms.ts';

export interface Note {
  text: string;
  created_at: number;
}

/** A note must share this much of the query's weight, or one common character would find everything. */
const LEAST_SHARE = 0.25;

/** Saving again under the same key changes nothing. */
export async function addNote(db: Db, owner: Owner, key: string, text: string): Promise<void> {
  await db
    .insertInto('notes')
    .values({ ...ownedBy(owner), key, text })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

/** One scope's notes, best match first and then newest first. An empty query gives the newest. */
export async function findNotes(db: Db, scope: string, query: string, limit: number): Promise<Note[]> {
  const notes = await db
    .selectFrom('notes')
    .select(['text', 'created_at'])
    .where('scope', '=', scope)
    .orderBy('id', 'desc')
    .execute();

  const wanted = [...new Set(termsOf(query))];
  if (wanted.length === 0) return notes.slice(0, limit);

  return notes
    .map((note) => ({ note, share: shareOf(wanted, new Set(termsOf(note.text))) }))
    .filter(({ share }) => share >= LEAST_SHARE)
    .sort((a, b) => b.share - a.share)
    .slice(0, limit)
    .map(({ note }) => note);
}

function shareOf(wanted: string[], found: Set<string>): number {
  const weigh = (terms: string[]) => terms.reduce((sum, term) => sum + Math.min(term.length, 4), 0);
  return weigh(wanted.filter((term) => found.has(term))) / weigh(wanted);
}
