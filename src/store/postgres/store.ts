// The store on PostgreSQL. Where SQLite has one writer, this has one for each scope, so code that is right on the one
// is right on the other, and chats still do not wait for each other.

import { createHash } from 'node:crypto';
import { Kysely, sql } from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import { shownUrl } from '../../config/secrets.ts';
import { InputError } from '../../config/yaml.ts';
import { messageOf } from '../../contracts/text.ts';
import { createdAt, type Migrating, migrate } from '../migrate.ts';
import type { Db, Schema, Tx } from '../schema.ts';
import { MATCHING } from '../search-index.ts';
import type { Store } from '../store.ts';
import { allowPauses, PatientDialect, patiently, poolFor } from './driver.ts';
import { PostgresQueue } from './queue.ts';

/** Advisory locks are named by two numbers, of which this is the first. */
const LOCKS = { everything: 0x6d6f6500, scope: 0x6d6f6501 };

const MAKE_UTF8 = "Use one made with: create database skillmoe encoding 'UTF8' locale 'C' template template0";
const NO_RIGHT = '42501';

export async function openPostgres(url: string, log: Logger, migrating?: Migrating): Promise<Store> {
  const db = await connect(url);

  try {
    await transaction(db, async (tx) => {
      const safeguard = () => allowPauses(tx).then(migrating?.safeguard);
      await migrate(tx, 'postgres', { ...migrating, safeguard });
    });
    const queue = await PostgresQueue.open(url, db, log);

    return {
      db,
      queue,
      isShared: true,
      createdAt: await createdAt(db),
      matching: MATCHING.postgres,
      transaction: (work, scope) => transaction(db, work, scope),
      // The server's own vacuum clears them in time.
      purge: async () => {},
      close: () => queue.close().finally(() => db.destroy()),
    };
  } catch (error) {
    throw await explained(error, db, url).finally(() => db.destroy());
  }
}

/** At a start, a server that is not there is a mistake to report, and not an outage to sit out. */
export async function connect(url: string): Promise<Db> {
  const pool = poolFor(url);

  try {
    const { rows } = await pool.query<{ server_encoding: string }>('show server_encoding');
    const encoding = rows[0]?.server_encoding;
    if (encoding !== 'UTF8') throw new Error(`its encoding is ${encoding}. ${MAKE_UTF8}`);
  } catch (error) {
    await pool.end();
    const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    throw new InputError(`database: cannot open ${shownUrl(url)}: ${cause}.`);
  }
  return new Kysely<Schema>({ dialect: new PatientDialect(pool) });
}

async function explained(error: unknown, db: Db, url: string): Promise<unknown> {
  if (!(error instanceof pg.DatabaseError) || error.code !== NO_RIGHT) return error;

  const { rows } = await sql<{ fix: string }>`
    select format('alter database %I owner to %I', current_database(), current_user) as fix`.execute(db);
  return new InputError(
    `database: cannot open ${shownUrl(url)}: ${error.message}. Its user must own the tables, and be able to ` +
      `create them and the queue's schema. For a new database, have an administrator run: ${rows[0]?.fix}.`,
  );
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

/** It has no parameters, so that it can travel with the `begin`. Scopes with one hash merely take turns. */
function lock(scope: string | undefined) {
  const everything = `${LOCKS.everything}, 0`;
  if (scope === undefined) return sql.raw(`select pg_advisory_xact_lock(${everything})`);

  const own = `${LOCKS.scope}, ${createHash('sha1').update(scope).digest().readUIntBE(0, 3)}`;
  return sql.raw(`select pg_advisory_xact_lock(${own}), pg_advisory_xact_lock_shared(${everything})`);
}
