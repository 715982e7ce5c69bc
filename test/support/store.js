// The database that this run of the tests is on: SQLite or, in the `postgres` project, PostgreSQL.

import { inject, onTestFinished } from 'vitest';
import { openHome } from '../../src/config/home.ts';
import { openStore } from '../../src/store/store.ts';
import { silent } from './adapter.js';
import { createDatabase, EMPTY_STORE, rowsOf } from './postgres.js';

const server = inject('postgres');

export const onPostgres = server !== undefined;

/** The configuration's `database` for a new, empty store. */
export function newDatabase() {
  if (!server) return undefined;

  const url = createDatabase(server, EMPTY_STORE);
  onTestFinished(() => rowsOf(`${server}/postgres`, `drop database ${url.split('/').at(-1)} with (force)`));
  return url;
}

/** An installation's store, open beside its gateway until the test ends. */
export async function storeOf({ home, database }, log = silent) {
  const store = await openStore(openHome(home), database, log);
  onTestFinished(() => store.close());
  return store;
}
