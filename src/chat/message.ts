import type { ExpressionBuilder, Selectable } from 'kysely';
import type { Inbound } from '../contracts/adapter.ts';
import type { Origin } from '../contracts/task.ts';
import { fromJson } from '../store/json.ts';
import type { Db, InboxTable, Schema, Tx } from '../store/schema.ts';

/** An event that has been committed, and placed in its conversation. */
export interface Message extends Inbound {
  row: number;
  origin: Origin;
  receivedAt: number;
  command?: string;
  lookedUp: boolean;
  /** When it was set aside because no model was responding. */
  savedAt?: number;
}

export function toMessage(row: Selectable<InboxTable>): Message {
  const { id, scope, conversation, author, language } = row;
  const event = fromJson(row.event);

  return {
    ...event,
    row: id,
    origin: { scope, conversation, author, language, address: event.address, inboxId: id },
    receivedAt: row.created_at,
    command: row.command ?? undefined,
    lookedUp: row.looked_up === 1,
    savedAt: row.saved_at ?? undefined,
  };
}

export function toEvent({ row, origin, receivedAt, command, lookedUp, savedAt, ...event }: Message): Inbound {
  return event;
}

/** Leaves the message for the next one from its sender to take up. */
export async function holdMessage(db: Db, { row }: Message): Promise<void> {
  await db
    .updateTable('inbox')
    .set({ state: 'held' })
    .where('id', '=', row)
    .where('state', '=', 'pending')
    .execute();
}

/** Undefined once the message has been answered or called off. */
export function pendingMessage(db: Db, id: number): Promise<Message | undefined> {
  return messageIn('pending', db, id);
}

export function answeredMessage(db: Db, id: number): Promise<Message | undefined> {
  return messageIn('done', db, id);
}

async function messageIn(state: InboxTable['state'], db: Db, id: number): Promise<Message | undefined> {
  const row = await db
    .selectFrom('inbox')
    .selectAll()
    .where('id', '=', id)
    .where('state', '=', state)
    .executeTakeFirst();
  return row && toMessage(row);
}

/** Calls off the turns that came before this message and are not yet answered. Returns how many there were. */
export async function dropTurnsBefore(tx: Tx, { row, origin }: Message): Promise<number> {
  const dropped = await tx
    .updateTable('inbox')
    .set({ state: 'dropped' })
    .where('conversation', '=', origin.conversation)
    .where('author', '=', origin.author)
    .where('id', '<', row)
    .where('state', '=', 'pending')
    .where('command', 'is', null)
    .returning('id')
    .execute();
  return dropped.length;
}

/** It asked the bot for something, as opposed to a command that only looks or stops. */
export function isRequest({ eb, or }: ExpressionBuilder<Schema, 'inbox'>) {
  return or([eb('command', 'is', null), eb('command', '=', 'ask'), eb('task_id', 'is not', null)]);
}
