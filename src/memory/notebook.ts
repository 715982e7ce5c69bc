// Lasting notes: `USER.md` about one person, and `MEMORY.md` for one expert in one scope. An entry is a row and a change
// is one transaction, so neither a second writer nor a crash can lose one or tear it.

import { stripVTControlCharacters } from 'node:util';
import type { Origin } from '../contracts/task.ts';
import { Refusal } from '../outbox/wording.ts';
import { ownedBy } from '../store/owner.ts';
import type { Db, Tx } from '../store/schema.ts';
import { fold } from './terms.ts';

/** With no expert it is a person's, and its scope is that person. */
export interface Notebook {
  scope: string;
  expert?: string;
}

export interface Note {
  id: number;
  text: string;
}

/** With an id alone it removes, with a text alone it adds, and with both it replaces. */
export interface Edit {
  id?: number;
  text?: string;
}

export class Full extends Refusal {}

/** The only way from a message to a `USER.md`, and it leads nowhere from a group. */
export function ownNotebook({ author, address }: Pick<Origin, 'author' | 'address'>): Notebook | undefined {
  return address?.direct ? { scope: author } : undefined;
}

export function nameOf({ expert }: Notebook): string {
  return expert ? 'MEMORY.md' : 'USER.md';
}

/** In characters. */
export function capacityOf({ expert }: Notebook): number {
  return expert ? 2200 : 1375;
}

export function sizeOf(notes: Pick<Note, 'text'>[]): number {
  return notes.reduce((size, { text }) => size + text.length, 0);
}

/** Oldest first. */
export function readNotebook(db: Db, { scope, expert = '' }: Notebook): Promise<Note[]> {
  return db
    .selectFrom('notebook_entries')
    .select(['id', 'text'])
    .where('scope', '=', scope)
    .where('expert', '=', expert)
    .orderBy('id')
    .execute();
}

/** Makes all the edits, or throws `Full` and makes none. An id that is not in this notebook changes no entry. */
export async function editNotebook(tx: Tx, book: Notebook, author: string, edits: Edit[]): Promise<void> {
  const before = await readNotebook(tx, book);
  const after: Partial<Note>[] = before.filter(({ id }) => !edits.some((edit) => edit.id === id));

  for (const { id, text: written = '' } of edits) {
    const text = visibleLine(written);
    const isKnown = after.some((other) => fold(other.text ?? '') === fold(text));
    const isFree = before.some((old) => old.id === id) && !after.some((other) => other.id === id);
    if (text && !isKnown) after.push({ id: isFree ? id : undefined, text });
  }

  const size = sizeOf(after.map(({ text = '' }) => ({ text })));
  if (size > capacityOf(book)) throw new Full((w) => w.memory.full(nameOf(book), size, capacityOf(book)));

  for (const { id } of before.filter((old) => !after.some((kept) => kept.id === old.id)))
    await tx.deleteFrom('notebook_entries').where('id', '=', id).execute();

  for (const { id, text = '' } of after) {
    if (before.some((old) => old.id === id && old.text === text)) continue;

    const row = { ...ownedBy({ scope: book.scope, author }), expert: book.expert ?? '', text };
    await (id
      ? tx.updateTable('notebook_entries').set(row).where('id', '=', id)
      : tx.insertInto('notebook_entries').values(row)
    ).execute();
  }
}

/** Makes the notebook hold these texts. `seen` are the entries that they replace, so one added meanwhile stays. */
export function replacing(seen: Note[], texts: string[]): Edit[] {
  const removed = seen.filter(({ text }) => !texts.includes(text)).map(({ id }) => ({ id }));
  return [...removed, ...texts.map((text) => ({ text }))];
}

/** The notebooks that have an entry. With no scope, it is the operator's view. */
export async function notebooks(db: Db, scope?: string): Promise<Notebook[]> {
  const all = db
    .selectFrom('notebook_entries')
    .select(['scope', 'expert'])
    .distinct()
    .orderBy('scope')
    .orderBy('expert');
  const rows = await (scope ? all.where('scope', '=', scope) : all).execute();

  return rows.map((row) => ({ scope: row.scope, expert: row.expert || undefined }));
}

/** A note can hide nothing from the person who reads it. A joiner stays where it holds an emoji or a word together. */
function visibleLine(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\s+/g, ' ')
    .replace(/(?!\u200c|\u200d)[\p{Cc}\p{Cf}]/gu, '')
    .replace(/(?<=^|[ -~\p{Script=Han}])\p{Cf}+/gu, '')
    .trim();
}
