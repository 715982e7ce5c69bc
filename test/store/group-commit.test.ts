import { join } from 'node:path';
import Database from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { openSqlite } from '../../src/store/sqlite/store.ts';
import { silent } from '../support/adapter.js';
import { folder } from '../support/gateway.js';

async function storeAndWitness() {
  const file = join(folder(), 'store.db');
  const store = await openSqlite(file, silent);
  const witness = new Database(file, { readonly: true });
  onTestFinished(() => store.close().then(() => void witness.close()));

  return {
    file,
    store,
    committed: () => witness.prepare('select name from bookmarks order by name').pluck().all(),
  };
}

const add = (db, name, value = '') => db.insertInto('bookmarks').values({ name, value }).execute();

test('writes that come together share a commit, which the first waits for, and one that fails takes no other along', async () => {
  const { store, committed } = await storeAndWitness();

  const [first, second] = await Promise.allSettled([
    store.transaction((tx) => add(tx, 'a')).then(committed),
    store.transaction((tx) => add(tx, 'b').then(() => add(tx, 'a'))),
    add(store.db, 'c'),
  ]);
  expect(first.value).toEqual(['a', 'c']);
  expect(second.reason.message).toContain('UNIQUE');
});

test('when the disk is full, no write is said to be stored that is not, and the store goes on afterwards', async () => {
  const { store, committed } = await storeAndWitness();
  await sql`pragma max_page_count = 1`.execute(store.db);

  const writes = { a: '', b: 'x'.repeat(100_000), c: '' };
  const outcomes = await Promise.allSettled(
    Object.entries(writes).map(([name, value]) =>
      store.transaction((tx) => add(tx, name, value)).then(() => name),
    ),
  );
  expect(outcomes[1].reason.message).toContain('full');
  expect(outcomes.flatMap(({ value }) => value ?? [])).toEqual(committed());
  expect(committed()).toContain('c');
});

test('two connections in one process do not wait for each other', async () => {
  const { file, store, committed } = await storeAndWitness();
  const other = await openSqlite(file, silent);
  onTestFinished(() => other.close());

  const first = add(store.db, 'a');
  await store.db.selectFrom('bookmarks').selectAll().execute();
  await Promise.all([first, add(other.db, 'b')]);
  expect(committed()).toEqual(['a', 'b']);
});
