import Database from 'better-sqlite3';

/** Kept here so that the garbage collector cannot close a connection, and with it a lock. */
const held = new Set<Database.Database>();

/**
 * Takes a lock that the operating system drops when its process dies, however it dies. Returns the way to
 * release it, or undefined if another process holds it. An open SQLite transaction is Node's only `flock`.
 */
export function tryLock(file: string): (() => void) | undefined {
  const database = new Database(file, { timeout: 0 });

  try {
    database.exec('begin exclusive');
  } catch (error) {
    database.close();
    if (error instanceof Database.SqliteError && error.code === 'SQLITE_BUSY') return undefined;
    throw error;
  }

  held.add(database);
  return () => {
    held.delete(database);
    database.close();
  };
}
