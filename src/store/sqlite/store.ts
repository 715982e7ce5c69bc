import { closeSync, openSync } from 'node:fs';
import Database from 'better-sqlite3';
import { Kysely, SqliteDialect } from 'kysely';
import type { Logger } from 'pino';
import { createdAt, type Migrating, migrate } from '../migrate.ts';
import type { Schema } from '../schema.ts';
import { MATCHING } from '../search-index.ts';
import type { Store } from '../store.ts';
import { GroupingDriver } from './driver.ts';
import { SqliteQueue } from './queue.ts';

export async function openSqlite(file: string, log: Logger, migrating?: Migrating): Promise<Store> {
  closeSync(openSync(file, 'a', 0o600));

  const database = new Database(file, { timeout: 10_000 });
  database.pragma('journal_mode = WAL');
  // An acknowledged event must outlive a power cut, not only a crash.
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  database.pragma('secure_delete = ON');
  // A savepoint's journal would otherwise spill into a new file.
  database.pragma('temp_store = MEMORY');

  const driver = new GroupingDriver(database);
  const dialect = Object.assign(new SqliteDialect({ database }), { createDriver: () => driver });
  const db = new Kysely<Schema>({ dialect });
  const transaction: Store['transaction'] = (work) => db.transaction().execute(work);

  await transaction((tx) => migrate(tx, 'sqlite', migrating)).catch((error) => {
    database.close();
    throw error;
  });

  return {
    db,
    queue: new SqliteQueue(db, log),
    isShared: false,
    createdAt: await createdAt(db),
    transaction,
    matching: MATCHING.sqlite,
    purge: () => driver.between(() => database.pragma('wal_checkpoint(truncate)')),
    close: () => db.destroy(),
  };
}
