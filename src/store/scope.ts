import type { Tx } from './schema.ts';
import type { Store } from './store.ts';

/** A transaction in the scope of one row, for a job that knows only its id. Nothing happens if the row is gone. */
export async function inScopeOf<T>(
  store: Store,
  table: 'runs' | 'asks' | 'schedules',
  id: number,
  work: (tx: Tx) => Promise<T>,
): Promise<T | undefined> {
  const row = await store.db.selectFrom(table).select('scope').where('id', '=', id).executeTakeFirst();
  return row && store.transaction(work, row.scope);
}
