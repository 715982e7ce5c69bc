import { closeSync, openSync } from 'node:fs';
import Database from 'better-sqlite3';
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
} from 'kysely';
import type { Logger } from 'pino';
import { migrate } from './migrate.ts';
import type { Queue } from './queue.ts';
import type { Db, Schema, Tx } from './schema.ts';
import { SqliteQueue } from './sqlite-queue.ts';

const MOST_STATEMENTS = 400;

export interface Store {
  db: Db;
  queue: Queue;
  transaction<T>(work: (tx: Tx) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export async function openSqlite(file: string, log: Logger): Promise<Store> {
  closeSync(openSync(file, 'a', 0o600));

  const database = new Database(file, { timeout: 10_000 });
  database.pragma('journal_mode = WAL');
  // An acknowledged event must outlive a power cut, not only a crash.
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');

  const db = new Kysely<Schema>({ dialect: new ImmediateDialect(database) });
  await migrate(db, 'sqlite');

  return {
    db,
    queue: new SqliteQueue(db, log),
    transaction: (work) => db.transaction().execute(work),
    close: () => db.destroy(),
  };
}

/**
 * Takes the write lock when a transaction begins. With Kysely's deferred `begin`, a transaction that reads
 * and then writes fails at once if the command line wrote in between.
 */
class ImmediateDialect extends SqliteDialect {
  constructor(private readonly database: Database.Database) {
    super({ database });
  }

  override createDriver(): Driver {
    return new ImmediateDriver({ database: keepingStatements(this.database) });
  }
}

class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

/** Kysely prepares every statement anew, which costs more than running most of them. */
function keepingStatements(database: Database.Database): SqliteDatabase {
  const kept = new Map<string, SqliteStatement>();

  return {
    close: () => database.close(),

    prepare(sql) {
      if (kept.size >= MOST_STATEMENTS) kept.clear();

      const statement = kept.get(sql) ?? database.prepare(sql);
      kept.set(sql, statement);
      return statement;
    },
  };
}
