import { closeSync, openSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import type { Logger } from 'pino';
import { openHome } from '../config/home.ts';
import { MIGRATIONS, migrate } from './migrate.ts';
import type { Schema } from './schema.ts';
import { MATCHING } from './search-index.ts';
import { GroupingDriver } from './sqlite-driver.ts';
import { SqliteQueue } from './sqlite-queue.ts';
import type { Store } from './store.ts';

export async function openSqlite(file: string, log: Logger, migrations = MIGRATIONS): Promise<Store> {
  closeSync(openSync(file, 'a', 0o600));

  const database = new Database(file, { timeout: 10_000 });
  database.pragma('journal_mode = WAL');
  // An acknowledged event must outlive a power cut, not only a crash.
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  database.pragma('secure_delete = ON');

  const driver = new GroupingDriver(database);
  const dialect = Object.assign(new SqliteDialect({ database }), { createDriver: () => driver });
  const db = new Kysely<Schema>({ dialect });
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
    purge: () => driver.between(() => database.pragma('wal_checkpoint(truncate)')),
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
