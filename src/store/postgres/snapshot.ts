// One instant of a PostgreSQL store, as a SQLite file of the same version. It is one transaction that can only read,
// so it holds up no writer and changes nothing.

import Database from 'better-sqlite3';
import { Kysely, SqliteDialect, sql } from 'kysely';
import { pino } from 'pino';
import { type Choice, carriedTables, copyRows } from '../backup/copy.ts';
import { LAST_IDS, skipIds } from '../backup/ids.ts';
import { MIGRATIONS, migrate, newerStore } from '../migrate.ts';
import type { Db, Schema, Tx } from '../schema.ts';
import { SqliteQueue } from '../sqlite/queue.ts';
import { allowPauses } from './driver.ts';
import { JOBS, pendingJobs } from './queue.ts';
import { connect } from './store.ts';

/** A database with no store in it leaves no file. */
export async function snapshotPostgres(url: string, file: string, choose: Choice = () => true) {
  const db = await connect(url);

  await db
    .transaction()
    .setIsolationLevel('repeatable read')
    .execute(async (from) => {
      await sql`set transaction read only`.execute(from);
      await allowPauses(from);
      if (await exists(from, 'migrations')) await writing(file, (to) => copy(from, to, choose));
    })
    .finally(() => db.destroy());
}

async function copy(from: Tx, to: Tx, choose: Choice): Promise<void> {
  const version = (await from.selectFrom('migrations').select('number').execute()).length;
  if (version > MIGRATIONS.length) throw newerStore(version, MIGRATIONS.length, 'postgres');

  await migrate(to, 'sqlite', { migrations: MIGRATIONS.slice(0, version) });
  const tables = await carriedTables(to);

  // Delays count from the snapshot's instant, so the jobs go before the rows, which take time.
  const queue = new SqliteQueue(to, pino({ level: 'silent' }));
  if (choose('jobs') && (await exists(from, JOBS))) {
    for (const job of await pendingJobs(from)) await queue.enqueue(to, job);
  }

  await copyRows(from, to, tables, choose);
  await skipIds(to, 'sqlite', (await LAST_IDS.postgres.execute(from)).rows, tables);
}

async function writing(file: string, write: (tx: Tx) => Promise<void>): Promise<void> {
  const database = new Database(file);
  const db = new Kysely<Schema>({ dialect: new SqliteDialect({ database }) });

  // PostgreSQL gives rows in any order, and has checked them.
  database.pragma('foreign_keys = OFF');
  await db
    .transaction()
    .execute(write)
    .finally(() => db.destroy());
}

async function exists(db: Db, table: string): Promise<boolean> {
  const { rows } = await sql`select where to_regclass(${table}) is not null`.execute(db);
  return rows.length > 0;
}
