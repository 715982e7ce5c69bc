// The store on PostgreSQL. Where SQLite has one writer, this has one for each scope, so code that is right on the one
// is right on the other, and chats still do not wait for each other.

import { Kysely, sql } from 'kysely';
import type { Logger } from 'pino';
import { withoutPassword } from '../../config/secrets.ts';
import { InputError } from '../../config/yaml.ts';
import { messageOf } from '../../contracts/text.ts';
import { type Migrating, migrate } from '../migrate.ts';
import type { Db, Schema, Tx } from '../schema.ts';
import { MATCHING } from '../search-index.ts';
import type { Store } from '../store.ts';
import { PatientDialect, patiently, poolFor } from './driver.ts';
import { PostgresQueue } from './queue.ts';

/** Advisory locks are named by two numbers, of which this is the first. */
const LOCKS = { everything: 0x6d6f6500, scope: 0x6d6f6501 };

export async function openPostgres(url: string, log: Logger, migrating?: Migrating): Promise<Store> {
  const db = await connect(url);

  try {
    await transaction(db, (tx) => migrate(tx, 'postgres', migrating));
    const queue = await PostgresQueue.open(url, db, log);

    return {
      db,
      queue,
      isShared: true,
      matching: MATCHING.postgres,
      transaction: (work, scope) => transaction(db, work, scope),
      // The server's own vacuum clears them in time.
      purge: async () => {},
      close: () => queue.close().finally(() => db.destroy()),
    };
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

/** At a start, a server that is not there is a mistake to report, and not an outage to sit out. */
export async function connect(url: string): Promise<Db> {
  const pool = poolFor(url);

  try {
    await pool.query('select 1');
  } catch (error) {
    await pool.end();
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    throw new InputError(`database: cannot open ${withoutPassword(url)}: ${cause}.`);
  }
  return new Kysely<Schema>({ dialect: new PatientDialect(pool) });
}

/** One that broke off is done again, unless it had come as far as its commit, which may have happened. */
function transaction<T>(db: Db, work: (tx: Tx) => Promise<T>, scope?: string): Promise<T> {
  let committing = false;

  return patiently(
    () =>
      db.transaction().execute(async (tx) => {
        await lock(scope).execute(tx);
        const result = await work(tx);
        committing = true;
        return result;
      }),
    () => !committing,
  );
}

function lock(scope: string | undefined) {
  return scope === undefined
    ? sql`select pg_advisory_xact_lock(${LOCKS.everything}, 0)`
    : sql`select pg_advisory_xact_lock(${LOCKS.scope}, hashtext(${scope})),
        pg_advisory_xact_lock_shared(${LOCKS.everything}, 0)`;
}
