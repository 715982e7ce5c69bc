import type { Bookmarks } from '../contracts/adapter.ts';
import type { Db } from './schema.ts';

const RESTORED = 'restored';

export function bookmarksIn(db: Db): Bookmarks {
  return {
    async get(name) {
      const row = await db
        .selectFrom('bookmarks')
        .select('value')
        .where('name', '=', name)
        .executeTakeFirst();
      return row?.value;
    },

    async set(name, value) {
      await db
        .insertInto('bookmarks')
        .values({ name, value })
        .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
        .execute();
    },
  };
}

/** Leaves word for the next gateway. Adapters lose their places, from which they would read again what was answered. */
export async function markRestored(db: Db): Promise<void> {
  await db.deleteFrom('bookmarks').execute();
  await bookmarksIn(db).set(RESTORED, '');
}

export async function takeRestoredMark(db: Db): Promise<boolean> {
  const mark = await db.deleteFrom('bookmarks').where('name', '=', RESTORED).returning('name').execute();
  return mark.length > 0;
}
