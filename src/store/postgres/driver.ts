// Kysely's way to PostgreSQL. It gives values the shapes that SQLite gives them, and sits out a restart of the server.

import { setTimeout as sleep } from 'node:timers/promises';
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  PostgresDialect,
  type QueryResult,
  sql,
} from 'kysely';
import pg from 'pg';
import { messageOf } from '../../contracts/text.ts';
import { StoreDown } from '../down.ts';
import type { Tx } from '../schema.ts';

const CONNECTIONS = 8;
const CONNECT_MS = 10_000;
const PATIENCE_MS = 30_000;
const RETRY_MS = 250;
/** A frozen process keeps its locks this long. It is less than the ten seconds for which it keeps its jobs. */
const IDLE_IN_TRANSACTION_MS = 5000;

/** A lost connection, a server that stops or starts, too many clients, an idle transaction that was ended, a deadlock. */
const PASSING = /^(08|57P0[123]|53300|25P03|40P01)/;

const PREPARED = ['SelectQueryNode', 'InsertQueryNode', 'UpdateQueryNode', 'DeleteQueryNode'];
const MOST_PREPARED = 400;

const { INT8, NUMERIC } = pg.types.builtins;

export function poolFor(connectionString: string): pg.Pool {
  const types = new pg.TypeOverrides();
  for (const type of [INT8, NUMERIC]) types.setTypeParser(type, Number);

  const pool = new pg.Pool({
    connectionString,
    types,
    max: CONNECTIONS,
    application_name: 'skillmoe',
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_MS,
    idle_in_transaction_session_timeout: IDLE_IN_TRANSACTION_MS,
  });

  // A connection that breaks fails its next query, and the pool then drops it.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}

export class PatientDialect extends PostgresDialect {
  constructor(private readonly pool: pg.Pool) {
    super({ pool });
  }

  override createDriver(): Driver {
    const { pool } = this;

    return {
      init: async () => {},
      acquireConnection: async () => new Connection(pool),
      releaseConnection: async (connection: Connection) => connection.release(),
      beginTransaction: (connection: Connection, { isolationLevel }) => connection.begin(isolationLevel),
      commitTransaction: (connection: Connection) => connection.run('commit'),
      // The server has already rolled back what was on a connection that broke.
      rollbackTransaction: (connection: Connection) => connection.run('rollback').catch(() => {}),
      destroy: () => pool.end(),
    };
  }
}

/** Tries again while the store is down, for half a minute. */
export async function patiently<T>(work: () => Promise<T>, mayRepeat = () => true): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(RETRY_MS)) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof StoreDown) || !mayRepeat() || Date.now() > deadline) throw error;
    }
  }
}

/** For a transaction that holds no job, and waits for the disk between its statements. */
export async function allowPauses(tx: Tx): Promise<void> {
  await sql`set local idle_in_transaction_session_timeout = '1h'`.execute(tx);
}

class Connection implements DatabaseConnection {
  private client?: pg.PoolClient;
  private inTransaction = false;
  private unsent = '';
  private cursors = 0;

  constructor(private readonly pool: pg.Pool) {}

  /** It is sent with the first statement. Round trips are most of what the store costs. */
  async begin(isolation = 'read committed'): Promise<void> {
    await patiently(() => this.connect());
    this.inTransaction = true;
    this.unsent = `begin isolation level ${isolation};`;
  }

  async run(statement: string): Promise<void> {
    await this.executeQuery(CompiledQuery.raw(statement));
  }

  /** A write that was sent may have happened, and so only a read is sent again. */
  executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    let sent = false;

    return patiently(
      async () => {
        await this.connect();
        sent = true;
        return this.send(query);
      },
      () => !this.inTransaction && (!sent || query.query.kind === 'SelectQueryNode'),
    );
  }

  /** Only inside a transaction, whose end also closes a cursor that is left half read. */
  async *streamQuery<Row>(query: CompiledQuery, pageRows = 1): AsyncIterableIterator<QueryResult<Row>> {
    const cursor = `rows_${this.cursors++}`;
    const declaration = `declare ${cursor} no scroll cursor for ${query.sql}`;
    await this.executeQuery(CompiledQuery.raw(declaration, [...query.parameters]));

    for (;;) {
      const page = await this.executeQuery<Row>(CompiledQuery.raw(`fetch ${pageRows} from ${cursor}`));
      if (page.rows.length === 0) return;
      yield page;
    }
  }

  release(broken = false): void {
    this.client?.release(broken);
    this.client = undefined;
  }

  private async connect(): Promise<void> {
    if (this.client) return;
    if (this.inTransaction) throw new StoreDown('the connection was lost');

    this.client = await this.pool.connect().catch((error) => {
      throw this.pool.ending ? error : explained(error);
    });
  }

  private async send<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    const { unsent, client } = this;
    const statement = { name: nameOf(query), text: query.sql, values: query.parameters.map(storable) };
    const joins = unsent !== '' && query.parameters.length === 0;
    this.unsent = '';

    try {
      if (unsent && !joins) await client?.query(unsent);
      const result = [await client?.query(joins ? { text: unsent + query.sql } : statement)].flat().at(-1);
      return { rows: result?.rows ?? [], numAffectedRows: BigInt(result?.rowCount ?? 0) };
    } catch (cause) {
      const error = explained(cause);
      if (error instanceof StoreDown) this.release(true);
      throw error;
    }
  }
}

const names = new Map<string, string>();

/** A statement with a name is prepared once on each connection. Most take longer to plan than to run. */
function nameOf({ sql, query }: CompiledQuery): string | undefined {
  if (!PREPARED.includes(query.kind)) return undefined;

  if (!names.has(sql) && names.size < MOST_PREPARED) names.set(sql, `s${names.size}`);
  return names.get(sql);
}

function explained(error: unknown): unknown {
  const lasts = error instanceof pg.DatabaseError && !PASSING.test(error.code ?? '');
  return lasts ? error : new StoreDown(messageOf(error), { cause: error });
}

/** PostgreSQL's text cannot hold a NUL, which a program's output may. */
function storable(value: unknown): unknown {
  return typeof value === 'string' ? value.replaceAll('\0', '\uFFFD') : value;
}
