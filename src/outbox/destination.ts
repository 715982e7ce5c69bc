import type { Selectable } from 'kysely';
import type { Address, Outgoing } from '../contracts/adapter.ts';
import { clip } from '../contracts/text.ts';
import type { Db, OutboxTable } from '../store/schema.ts';

const LONGEST_ECHO = 500;

interface Destination {
  to: Address;
  /** The message as it is shown there. */
  dress(message: Outgoing): Outgoing;
}

/** A slash command leaves no message to answer, so its first answer repeats it and the rest reply to that. */
export async function destinationOf(
  db: Db,
  row: Selectable<OutboxTable>,
  address: Address,
): Promise<Destination> {
  const { unposted } = address;
  if (!unposted) return { to: address, dress: (message) => message };

  const root = await db
    .selectFrom('posts')
    .innerJoin('outbox', 'outbox.id', 'posts.outbox_id')
    .select(['posts.outbox_id', 'posts.message_id'])
    .where('outbox.inbox_id', '=', row.inbox_id)
    .where('posts.message_id', 'is not', null)
    .orderBy('posts.outbox_id')
    .orderBy('posts.part')
    .executeTakeFirst();

  const echo = clip(unposted, LONGEST_ECHO).replace(/^/gm, '> ');
  const isRoot = !root || root.outbox_id === row.id;

  return {
    to: root?.message_id ? { ...address, message: root.message_id } : address,
    dress: (message) =>
      isRoot && !message.private
        ? { ...message, text: `${echo}\n\n${message.text}`, mention: true }
        : message,
  };
}
