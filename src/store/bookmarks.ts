import type { Bookmarks } from '../contracts/adapter.ts';
import type { Db } from './schema.ts';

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
