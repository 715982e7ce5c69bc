// A SQLite store as a file, of whatever version, read without being opened for work.

import Database from 'better-sqlite3';

export function reading<T>(file: string, read: (database: Database.Database) => T): T {
  const database = new Database(file, { readonly: true, timeout: 10_000 });

  try {
    return read(database);
  } finally {
    database.close();
  }
}

/** Says what a store holds, or throws if it is not sound. */
export function inspect(file: string) {
  return reading(file, (store) => {
    const finding = store.pragma('integrity_check(1)', { simple: true });
    if (finding !== 'ok') throw new Error(String(finding));

    const rows = (table: string) => Number(store.prepare(`select count(*) from ${table}`).pluck().get());
    return {
      schema: rows('migrations'),
      tasks: rows('tasks'),
      experts: rows('experts'),
      notes: rows('notes') + rows('notebook_entries'),
    };
  });
}
