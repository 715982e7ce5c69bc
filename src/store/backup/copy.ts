// Rows from one store to another, whichever database each is on. Both have the same tables, so a row needs no
// translating, and only a page of them is in memory at a time.

import { type Expression, type Kysely, type SqlBool, sql } from 'kysely';
import type { Db } from '../schema.ts';

/** A store of any version, whose tables this one need not know. */
type AnyTables = Record<string, Record<string, unknown>>;

/** Which of a table's rows to copy: all, none, or those that meet a condition. */
export type Choice = (table: string) => boolean | Expression<SqlBool>;

/** These speak of processes, which a copy of the store does not have. */
export const OF_PROCESSES = ['crew', 'errands'];
/** Each store has its own migrations, and jobs travel through `Queue`. */
const NOT_CARRIED = [...OF_PROCESSES, 'migrations', 'jobs'];

const PAGE_ROWS = 100;

/** The tables of a SQLite store whose rows are carried over, each after those that it refers to. */
export async function carriedTables(sqlite: Db): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    select name from sqlite_master join pragma_table_list list using (name)
    where list.type = 'table' and name not like 'sqlite_%' order by sqlite_master.rowid`.execute(sqlite);

  return rows.map(({ name }) => name).filter((name) => !NOT_CARRIED.includes(name));
}

/** `from` must be a transaction if it is PostgreSQL. */
export async function copyRows(from: Db, to: Db, tables: string[], choose: Choice = () => true) {
  for (const table of tables) {
    const chosen = choose(table);
    if (!chosen) continue;

    const size = table === 'blobs' ? 1 : PAGE_ROWS;
    const all = untyped(from).selectFrom(table).selectAll();
    const rows = (chosen === true ? all : all.where(chosen)).stream(size);

    for await (const page of pagesOf(rows, size)) await untyped(to).insertInto(table).values(page).execute();
  }
}

export async function holdsRows(db: Db, tables: string[]): Promise<boolean> {
  for (const table of tables) {
    if (await untyped(db).selectFrom(table).select(sql.lit(1).as('one')).limit(1).executeTakeFirst())
      return true;
  }
  return false;
}

function untyped(db: Db): Kysely<AnyTables> {
  return db.withTables<AnyTables>();
}

async function* pagesOf<Row>(rows: AsyncIterable<Row>, size: number): AsyncGenerator<Row[]> {
  const page: Row[] = [];

  for await (const row of rows) if (page.push(row) === size) yield page.splice(0);
  if (page.length > 0) yield page;
}
