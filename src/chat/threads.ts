// Works out, from the platform's message ids, which conversation and which task a message belongs to.

import type { Inbound } from '../contracts/adapter.ts';
import type { Db } from '../store/schema.ts';
import { latestRun, type Run } from '../tasks/runs.ts';
import { isRequest, type Message, toMessage } from './message.ts';

interface Place {
  conversation: string;
  /** The bot already takes part in it, and so listens there without being mentioned. */
  followed: boolean;
}

export async function placeOf(db: Db, scope: string, { id, via, address }: Inbound): Promise<Place> {
  if (address.direct) return { conversation: scope, followed: true };

  const clicked = via === 'click' ? await knownMessage(db, scope, address.message) : undefined;
  const known = clicked ?? (await knownMessage(db, scope, address.thread));
  const conversation = known?.conversation ?? `${scope}:${address.thread ?? address.message ?? id}`;

  const spokenTo = await db
    .selectFrom('inbox')
    .select('id')
    .where('conversation', '=', conversation)
    .where('state', 'in', ['pending', 'done', 'dropped'])
    .where(isRequest)
    .limit(1)
    .executeTakeFirst();
  return { conversation, followed: spokenTo !== undefined || Boolean(known?.task_id) };
}

/** The task of the message that this one quotes, or else of the thread that it is in, an open one first. */
export async function linkedTask(db: Db, { quotes, address, origin }: Message): Promise<Run | undefined> {
  const { scope, conversation } = origin;

  for (const id of [quotes, address.direct ? address.thread : undefined]) {
    const task = (await knownMessage(db, scope, id))?.task_id;
    const run = task ? await latestRun(db, { id: task, scope, experts: true }) : undefined;
    if (run) return run;
  }
  if (address.direct) return undefined;

  const inThread = { conversation, experts: true };
  return (await latestRun(db, { ...inThread, open: true })) ?? latestRun(db, inThread);
}

/** The request that a button was offered for, or for a typed command, the same person's last one here. */
export async function earlierRequest(
  db: Db,
  { via, address, origin, row }: Message,
): Promise<Message | undefined> {
  const offeredFor =
    via === 'click' ? (await knownMessage(db, origin.scope, address.message))?.inbox_id : undefined;

  const found = await db
    .selectFrom('inbox')
    .selectAll()
    .where('conversation', '=', origin.conversation)
    .where('author', '=', origin.author)
    .where('command', 'is', null)
    .where('state', '=', 'done')
    .where('id', offeredFor ? '=' : '<', offeredFor ?? row)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return found && toMessage(found);
}

/** One of the bot's own messages, or one that it was sent. */
export async function knownMessage(db: Db, scope: string, id: string | undefined) {
  if (!id) return undefined;

  const posted = await db
    .selectFrom('posts')
    .innerJoin('outbox', 'outbox.id', 'posts.outbox_id')
    .select(['conversation', 'task_id', 'inbox_id', 'ask_id'])
    .where('posts.scope', '=', scope)
    .where('posts.message_id', '=', id)
    .executeTakeFirst();

  return (
    posted ??
    db
      .selectFrom('inbox')
      .select(({ lit }) => ['conversation', 'task_id', 'id as inbox_id', lit(null).as('ask_id')])
      .where('scope', '=', scope)
      .where('message_id', '=', id)
      .executeTakeFirst()
  );
}
