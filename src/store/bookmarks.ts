import type { Bookmarks } from '../contracts/adapter.ts';
import type { Db } from './schema.ts';

const RESTORED = 'restored';
const FORGOTTEN = 'forgotten';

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

export function takeRestoredMark(db: Db): Promise<boolean> {
  return takeBookmark(db, RESTORED);
}

/** Removes it, and says whether it was there. */
export async function takeBookmark(db: Db, name: string): Promise<boolean> {
  return (await db.deleteFrom('bookmarks').where('name', '=', name).returning('name').execute()).length > 0;
}

/** Leaves word for the other homes on a shared store, which have copies of their own to remove. */
export function markForgotten(db: Db, now: number): Promise<void> {
  return bookmarksIn(db).set(FORGOTTEN, String(now));
}

export async function lastForgotten(db: Db): Promise<number> {
  return Number((await bookmarksIn(db).get(FORGOTTEN)) ?? 0);
}
