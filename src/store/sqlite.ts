import { closeSync, openSync } from 'node:fs';
import { dirname, join } from 'node:path';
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
  sql,
} from 'kysely';
import type { Logger } from 'pino';
import { openHome } from '../config/home.ts';
import { MIGRATIONS, migrate } from './migrate.ts';
import type { Schema } from './schema.ts';
import { MATCHING } from './search-index.ts';
import { SqliteQueue } from './sqlite-queue.ts';
import type { Store } from './store.ts';

const MOST_STATEMENTS = 400;

export async function openSqlite(file: string, log: Logger, migrations = MIGRATIONS): Promise<Store> {
  closeSync(openSync(file, 'a', 0o600));

  const database = new Database(file, { timeout: 10_000 });
  database.pragma('journal_mode = WAL');
  // An acknowledged event must outlive a power cut, not only a crash.
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  database.pragma('secure_delete = ON');

  const db = new Kysely<Schema>({ dialect: new ImmediateDialect(database) });
  const transaction: Store['transaction'] = (work) => db.transaction().execute(work);
  const safeguard = () => backUpFirst(file, log);

  await transaction((tx) => migrate(tx, 'sqlite', { migrations, safeguard })).catch((error) => {
    database.close();
    throw error;
  });

  return {
    db,
    queue: new SqliteQueue(db, log),
    isShared: false,
    transaction,
    matching: MATCHING.sqlite,
    purge: async () => void (await sql`pragma wal_checkpoint(truncate)`.execute(db)),
    close: () => db.destroy(),
  };
}

/** The migration holds the write lock meanwhile, so the backup is exactly what it finds. */
async function backUpFirst(database: string, log: Logger): Promise<void> {
  const { backUp, stamp } = await import('./backup.ts');
  const home = { ...openHome(dirname(database)), database };
  const file = join(home.backups, `before-migration-${stamp(Date.now())}.tar.gz`);

  await backUp(home, file);
  log.info({ file }, 'backed up the store, to migrate it');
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

    prepare(text) {
      if (kept.size >= MOST_STATEMENTS) kept.clear();

      const statement = kept.get(text) ?? database.prepare(text);
      kept.set(text, statement);
      return statement;
    },
  };
}
