import type { Logger } from 'pino';
import type { Home } from '../config/home.ts';
import { MIGRATIONS } from './migrate.ts';
import type { Queue } from './queue.ts';
import type { Db, Tx } from './schema.ts';
import type { Matching } from './search-index.ts';
import { openSqlite } from './sqlite/store.ts';

export interface Store {
  db: Db;
  queue: Queue;
  /** Processes with other homes may be working on it too. */
  isShared: boolean;
  /** Tells it from any other store. */
  createdAt: number;
  matching: Matching;
  /**
   * Runs alone or, given the scope that it stays within, beside those of other scopes. After a lost connection
   * `work` may run again, so it changes nothing but the store.
   */
  transaction<T>(work: (tx: Tx) => Promise<T>, scope?: string): Promise<T>;
  /** Clears deleted rows out of the store's files, as far as it can. */
  purge(): Promise<void>;
  close(): Promise<void>;
}

/** `database` is PostgreSQL's URL. Without one, neither its driver nor its queue is loaded. */
export async function openStore(
  home: Home,
  database: string | undefined,
  log: Logger,
  migrations = MIGRATIONS,
): Promise<Store> {
  // The migration keeps writers out meanwhile, so the backup is exactly what it finds.
  async function safeguard(): Promise<void> {
    const { backUpBefore } = await import('./backup/backup.ts');
    log.info({ file: await backUpBefore('migration', home, database) }, 'backed up the store, to migrate it');
  }

  if (!database) return openSqlite(home.database, log, { migrations, safeguard });

  const { openPostgres } = await import('./postgres/store.ts');
  return openPostgres(database, log, { migrations, safeguard });
}
