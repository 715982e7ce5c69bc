// The index of passages, which is the one thing that the two databases do each in their own way. A passage's terms
// are worked out beforehand and parted by spaces, so neither has to understand Chinese.

import { type Kysely, sql } from 'kysely';
import type { Dialect } from './migrations/001-initial.ts';
import type { Db } from './schema.ts';

/** The ids of the newest passages that have all of these terms. */
export type Matching = (db: Db, terms: string[], limit: number) => Promise<number[]>;

const DEFINITIONS: Record<Dialect, string[]> = {
  sqlite: [
    `create virtual table passage_index using fts5
      (terms, content = passages, content_rowid = id, tokenize = ascii, detail = none, columnsize = 0)`,
    // Otherwise the words of a deleted passage would stay in the file until the next merge.
    `insert into passage_index (passage_index, rank) values ('secure-delete', 1)`,
    `create trigger passage_added after insert on passages begin
      insert into passage_index (rowid, terms) values (new.id, new.terms); end`,
    `create trigger passage_removed after delete on passages begin
      insert into passage_index (passage_index, rowid, terms) values ('delete', old.id, old.terms); end`,
  ],
  postgres: [`create index passage_index on passages using gin (string_to_array(terms, ' '))`],
};

export async function createSearchIndex<Tables>(db: Kysely<Tables>, dialect: Dialect): Promise<void> {
  for (const definition of DEFINITIONS[dialect]) await sql.raw(definition).execute(db);
}

export const MATCHING: Record<Dialect, Matching> = {
  async sqlite(db, terms, limit) {
    const query = terms.map((term) => `"${term}"`).join(' ');
    const { rows } = await sql<{ id: number }>`
      select rowid as id from passage_index where passage_index match ${query}
      order by rowid desc limit ${limit}`.execute(db);
    return rows.map(({ id }) => id);
  },

  async postgres(db, terms, limit) {
    const { rows } = await sql<{ id: number }>`
      select id from passages where string_to_array(terms, ' ') @> string_to_array(${terms.join(' ')}, ' ')
      order by id desc limit ${limit}`.execute(db);
    return rows.map(({ id }) => id);
  },
};
