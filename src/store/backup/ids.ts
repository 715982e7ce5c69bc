// Ids are never reused, since buttons in chats and pushed branches still carry them. So a copy of a store takes over
// each table's count, which may be ahead of its rows.

import { sql } from 'kysely';
import type { Dialect } from '../migrations/001-initial.ts';
import type { Db } from '../schema.ts';

export interface LastId {
  name: string;
  seq: number;
}

export const LAST_IDS = {
  sqlite: sql<LastId>`select name, seq from sqlite_sequence`,
  postgres: sql<LastId>`
    select regexp_replace(sequencename, '_id_seq$', '') as name, last_value as seq from pg_sequences
    where schemaname = current_schema() and last_value is not null`,
};

/** A count that is already further on stays so. */
export async function skipIds(db: Db, dialect: Dialect, used: LastId[], tables: string[]): Promise<void> {
  for (const last of used) if (tables.includes(last.name)) await SKIP[dialect](db, last);
}

const SKIP: Record<Dialect, (db: Db, last: LastId) => Promise<void>> = {
  async sqlite(db, { name, seq }) {
    await sql`delete from sqlite_sequence where name = ${name} and seq < ${seq}`.execute(db);
    await sql`insert into sqlite_sequence select ${name}, cast(${seq} as integer)
      where not exists (select 1 from sqlite_sequence where name = ${name})`.execute(db);
  },

  async postgres(db, { name, seq }) {
    await sql`select setval(counter, ${seq}) from pg_get_serial_sequence(${name}, 'id') counter
      where ${seq} > coalesce(pg_sequence_last_value(counter::regclass), 0)`.execute(db);
  },
};
