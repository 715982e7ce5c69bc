// A preview shows an answer while it is being written. The first real message for the same request takes its
// place by an edit, or if that cannot be done, is sent as usual.

import type { Selectable } from 'kysely';
import type { Db, OutboxTable } from '../store/schema.ts';

type Row = Selectable<OutboxTable>;

/** The preview's platform message, if this row is the one that replaces it. */
export async function previewReplacedBy(db: Db, row: Row): Promise<string | undefined> {
  const [preview, successor] = await previewAndSuccessor(db, row);
  if (!preview || successor?.id !== row.id) return undefined;

  const post = await db
    .selectFrom('posts')
    .select('message_id')
    .where('outbox_id', '=', preview.id)
    .executeTakeFirst();
  return post?.message_id ?? undefined;
}

/** A preview has no more to show once the real message exists. */
export async function isSuperseded(db: Db, row: Row): Promise<boolean> {
  return row.purpose === 'preview' && (await previewAndSuccessor(db, row)).length > 1;
}

async function previewAndSuccessor(db: Db, { inbox_id }: Row) {
  const rows = await db
    .selectFrom('outbox')
    .select(['id', 'purpose'])
    .where('inbox_id', '=', inbox_id)
    .orderBy('id')
    .execute();
  const at = rows.findIndex(({ purpose }) => purpose === 'preview');

  return at === -1
    ? []
    : rows
        .slice(at)
        .filter(({ purpose }) => purpose !== 'reaction')
        .slice(0, 2);
}
