import type { Note, Shelf } from '../contracts/knowledge.ts';
import { type Owner, ownedBy } from '../store/owner.ts';
import type { Db } from '../store/schema.ts';

export class LocalShelf implements Shelf {
  constructor(private readonly db: Db) {}

  async add(owner: Owner, key: string, text: string): Promise<void> {
    await this.db
      .insertInto('notes')
      .values({ ...ownedBy(owner), key, text })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async notesOf(scope: string): Promise<Note[]> {
    const rows = await this.db
      .selectFrom('notes')
      .selectAll()
      .where('scope', '=', scope)
      .orderBy('id')
      .execute();
    return rows.map(({ id, text, created_at }) => ({ id: String(id), text, at: Number(created_at) }));
  }

  async update(scope: string, id: string, text: string): Promise<boolean> {
    const update = this.db
      .updateTable('notes')
      .set({ text })
      .where('scope', '=', scope)
      .where('id', '=', Number(id));
    return isLocal(id) && (await update.executeTakeFirstOrThrow()).numUpdatedRows > 0;
  }

  async remove(scope: string, id: string): Promise<boolean> {
    const removal = this.db.deleteFrom('notes').where('scope', '=', scope).where('id', '=', Number(id));
    return isLocal(id) && (await removal.executeTakeFirstOrThrow()).numDeletedRows > 0;
  }

  async removeAllBy(author: string): Promise<number> {
    const removal = this.db.deleteFrom('notes').where('author', '=', author);
    return Number((await removal.executeTakeFirstOrThrow()).numDeletedRows);
  }
}

export function isLocal(id: string): boolean {
  return /^\d{1,9}$/.test(id);
}
