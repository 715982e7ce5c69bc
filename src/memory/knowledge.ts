// The knowledge base: permanent notes, on this server or in a table that people can open. A DM's stay here unless its
// owner has chosen that very table, and so does any note that the table would not take.

import type { Note, Shelf } from '../contracts/knowledge.ts';
import type { Origin } from '../contracts/task.ts';
import { messageOf } from '../contracts/text.ts';
import { type Owner, ownedBy } from '../store/owner.ts';
import type { Db } from '../store/schema.ts';
import { isLocal, LocalShelf } from './local-shelf.ts';
import { soughtIn, termsOf } from './terms.ts';

export interface Table {
  url: string;
  shelf: Shelf;
}

/** Of the terms that the best note shares with the query. */
const LEAST_SHARE = 0.4;

export class Knowledge {
  private readonly local: Shelf;

  constructor(
    private readonly db: Db,
    readonly table?: Table,
  ) {
    this.local = new LocalShelf(db);
  }

  async add(
    origin: Pick<Origin, 'scope' | 'author' | 'address'>,
    key: string,
    text: string,
  ): Promise<{ isInTable: boolean; problem?: string }> {
    const isShared = origin.address?.direct === false || (await this.hasChosenTable(origin.scope));
    const table = isShared ? this.table : undefined;

    const problem = await table?.shelf.add(origin, key, text).then(() => undefined, messageOf);
    const isInTable = table !== undefined && problem === undefined;

    if (!isInTable) await this.local.add(origin, key, text);
    return { isInTable, problem };
  }

  /** Best match first, and then newest first. The words never leave this server. */
  async find(scope: string, query: string): Promise<{ notes: Note[]; problem?: string }> {
    const shared = (await this.table?.shelf.notesOf(scope).catch(messageOf)) ?? [];
    const all = [...(await this.local.notesOf(scope)), ...(typeof shared === 'string' ? [] : shared)];
    const newest = all.reverse().sort((a, b) => b.at - a.at);

    return { notes: matching(newest, query), problem: typeof shared === 'string' ? shared : undefined };
  }

  update(scope: string, id: string, text: string): Promise<boolean> {
    return this.shelfOf(id).update(scope, id, text);
  }

  remove(scope: string, id: string): Promise<boolean> {
    return this.shelfOf(id).remove(scope, id);
  }

  async forget(person: string): Promise<{ removed: number; problem?: string }> {
    const removed = await this.local.removeAllBy(person);
    const shared = (await this.table?.shelf.removeAllBy(person).catch(messageOf)) ?? 0;
    return typeof shared === 'string' ? { removed, problem: shared } : { removed: removed + shared };
  }

  async hasChosenTable(scope: string): Promise<boolean> {
    const consents = await this.db
      .selectFrom('consents')
      .select('place')
      .where('scope', '=', scope)
      .execute();
    return consents.some(({ place }) => place === this.table?.url);
  }

  async chooseTable(tx: Db, owner: Owner, isChosen: boolean): Promise<void> {
    await tx.deleteFrom('consents').where('scope', '=', owner.scope).execute();
    if (isChosen && this.table)
      await tx
        .insertInto('consents')
        .values({ ...ownedBy(owner), place: this.table.url })
        .execute();
  }

  private shelfOf(id: string): Shelf {
    return isLocal(id) ? this.local : (this.table?.shelf ?? this.local);
  }
}

function matching(notes: Note[], query: string): Note[] {
  if (!query.trim()) return notes;

  const wanted = soughtIn(query);
  const scored = notes
    .map((note) => {
      const own = new Set(termsOf(note.text));
      return { note, score: wanted.filter((term) => own.has(term)).length };
    })
    .sort((a, b) => b.score - a.score);

  const least = Math.max((scored[0]?.score ?? 0) * LEAST_SHARE, 1);
  return scored.filter(({ score }) => score >= least).map(({ note }) => note);
}
