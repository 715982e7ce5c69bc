// SQLite's one connection, for Kysely, with group commit. The transactions of one turn of the event loop are
// savepoints in one real transaction, and so share its sync. None of them resolves until that is on the disk.

import type { Database, Statement } from 'better-sqlite3';
import type { CompiledQuery, DatabaseConnection, Driver, QueryResult } from 'kysely';

/** A real transaction. `committed` rejects if it is lost. */
interface Group {
  committed: Promise<void>;
  resolve(): void;
  reject(error: unknown): void;
}

const MOST_STATEMENTS = 400;

export class GroupingDriver implements Driver, DatabaseConnection {
  private static lastWriter?: GroupingDriver;

  /** Preparing a statement costs more than running most of them. */
  private readonly statements = new Map<string, Statement<unknown[], never>>();
  private readonly waiting: (() => void)[] = [];
  private isHeld = false;
  private open?: Group;
  /** The group that the connection's holder has written in. */
  private joined?: Group;

  constructor(private readonly database: Database) {}

  async init(): Promise<void> {}

  async acquireConnection(): Promise<DatabaseConnection> {
    if (this.isHeld) await new Promise<void>((resolve) => this.waiting.push(resolve));
    this.isHeld = true;
    return this;
  }

  /** Kysely awaits this before it gives a caller its result. */
  async releaseConnection(): Promise<void> {
    const { joined } = this;
    const next = this.waiting.shift();

    this.joined = undefined;
    this.isHeld = next !== undefined;
    next?.();
    await joined?.committed;
  }

  async beginTransaction(): Promise<void> {
    this.join();
    this.prepare('savepoint work').run();
  }

  async commitTransaction(): Promise<void> {
    this.prepare('release work').run();
  }

  async rollbackTransaction(): Promise<void> {
    if (this.database.inTransaction) this.database.exec('rollback to work; release work');
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const statement = this.prepare(sql);
    if (!statement.readonly) this.join();

    try {
      if (statement.reader) return { rows: statement.all(...parameters) };
      return { rows: [], numAffectedRows: BigInt(statement.run(...parameters).changes) };
    } catch (error) {
      // After some errors, such as a full disk, SQLite has rolled the whole group back.
      if (!this.database.inTransaction) this.lose(error);
      throw error;
    }
  }

  async *streamQuery<Row>({ sql, parameters }: CompiledQuery): AsyncIterableIterator<QueryResult<Row>> {
    for (const row of this.prepare(sql).iterate(...parameters)) yield { rows: [row] };
  }

  /** Commits the open group, and then does what cannot be done inside a transaction. */
  async between(work?: () => void): Promise<void> {
    await this.acquireConnection();
    try {
      this.commit();
      work?.();
    } finally {
      await this.releaseConnection();
    }
  }

  destroy(): Promise<void> {
    return this.between(() => this.database.close());
  }

  private join(): void {
    if (this.joined && this.joined !== this.open) throw new Error('the transaction has been rolled back');

    if (!this.open) {
      // Waiting for the lock blocks the thread, so another connection in this process could never let go of it.
      const other = GroupingDriver.lastWriter;
      if (other && !other.isHeld) other.commit();
      GroupingDriver.lastWriter = this;

      // A deferred transaction that reads and then writes fails at once if the command line wrote in between.
      this.prepare('begin immediate').run();
      this.open = newGroup();
      setImmediate(() => void this.between());
    }
    this.joined = this.open;
  }

  private commit(): void {
    if (!this.open) return;

    try {
      this.prepare('commit').run();
      this.open.resolve();
      this.open = undefined;
    } catch (error) {
      this.lose(error);
      if (this.database.inTransaction) this.database.exec('rollback');
    }
  }

  private lose(error: unknown): void {
    this.open?.reject(error);
    this.open = undefined;
  }

  private prepare(sql: string): Statement<unknown[], never> {
    if (this.statements.size >= MOST_STATEMENTS) this.statements.clear();

    const statement = this.statements.get(sql) ?? this.database.prepare<unknown[], never>(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}

function newGroup(): Group {
  let ends: Omit<Group, 'committed'> = { resolve() {}, reject() {} };
  const committed = new Promise<void>((resolve, reject) => {
    ends = { resolve, reject };
  });

  // It may be lost before anyone waits for it.
  committed.catch(() => {});
  return { committed, ...ends };
}
