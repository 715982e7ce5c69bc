// Makes a whole request of a message: fetches what it refers to, and joins it with the rest of its burst.

import { isDeepStrictEqual } from 'node:util';
import type { Adapter, Heard, Inbound } from '../../contracts/adapter.ts';
import { fromJson, toJson } from '../../store/json.ts';
import type { Db } from '../../store/schema.ts';
import type { Store } from '../../store/store.ts';
import { BOT, hasMaterial } from '../material.ts';
import { isRequest, type Message, pendingMessage, toEvent, toMessage } from '../message.ts';

/** How long one half of a burst waits for the other. */
const BURST_MS = 3000;
/** A request that has a file may be followed by more of them. */
const MORE_FILES_MS = 1000;
/** In a group, a picture cannot mention the bot, and the mention takes a while to type. */
export const HELD_FOR_MS = 120_000;

const PROMISES_MATERIAL =
  /\b(this|these|attached|following) (picture|image|screenshot|photo|file|pdf)s?\b|这[张个份些]?(图|截图|照片|文件)|附件|[下如]图/i;

export class Reader {
  constructor(
    private readonly store: Store,
    private readonly adapters: ReadonlyMap<string, Adapter>,
  ) {}

  /** The message with its context, and with the files and bundles that its sender sent just around it. */
  async read(first: Message): Promise<Message> {
    const message = await this.lookUp(first);
    const others = await Promise.all((await this.materialAround(message)).map((other) => this.lookUp(other)));
    if (others.length === 0) return message;

    return this.store.transaction(async (tx) => {
      // Two turns may be reading one burst, and whichever comes second finds its message taken.
      if (!(await pendingMessage(tx, message.row))) return message;

      const rows = others.map(({ row }) => row);
      const taken = await tx
        .updateTable('inbox')
        .set({ state: 'merged' })
        .where('id', 'in', rows)
        .where('state', 'in', ['held', 'pending'])
        .returning('id')
        .execute();

      return join(
        tx,
        message,
        others.filter(({ row }) => taken.some(({ id }) => id === row)),
      );
    }, message.origin.scope);
  }

  /** For a command that stands for an earlier request: it takes that one's files and context along. */
  async adopt(message: Message, earlier: Message): Promise<void> {
    await join(this.store.db, message, [earlier]);
  }

  /** Who sent it, as a group would be told. Their id, where the platform will not say. */
  async nameOf(message: Message): Promise<string> {
    const written = message.via === 'message' ? message : ((await this.lastWrittenBy(message)) ?? message);
    const event = { ...toEvent(written), address: { ...written.address, direct: false } };
    const found = await this.adapters
      .get(message.address.platform)
      ?.lookUp(event, { quote: false, thread: false });
    return found?.sender ?? message.address.user;
  }

  /** Feishu names the sender of a message, but not whoever clicked. */
  private async lastWrittenBy({ origin }: Message): Promise<Message | undefined> {
    const rows = await this.store.db
      .selectFrom('inbox')
      .selectAll()
      .where('author', '=', origin.author)
      .orderBy('created_at', 'desc')
      .limit(20)
      .execute();
    return rows.map(toMessage).find(({ via }) => via === 'message');
  }

  async hasMore(message: Message): Promise<boolean> {
    return (await this.materialAround(message)).length > 0;
  }

  /**
   * Whether the other half of a burst may yet come (`wait`), or has come and will speak for both (`yield`).
   * A picture waits for its caption, and so do words about a picture that is not there.
   */
  async burst(message: Message, now: number): Promise<'wait' | 'yield' | undefined> {
    const { via, text, address, receivedAt } = message;
    if (via !== 'message' || address.platform === 'local') return undefined;
    if (text && hasMaterial(message)) return now < receivedAt + MORE_FILES_MS ? 'wait' : undefined;

    const half = text ? PROMISES_MATERIAL.test(text) && !message.context?.length : hasMaterial(message);
    if (!half) return undefined;

    const next = await sameSender(this.store.db, message)
      .where('conversation', '=', message.origin.conversation)
      .where('id', '>', message.row)
      .where('state', '=', 'pending')
      .where('command', 'is', null)
      .where('created_at', '<=', receivedAt + HELD_FOR_MS)
      .executeTakeFirst();

    if (next) return text ? undefined : 'yield';
    return now < receivedAt + BURST_MS ? 'wait' : undefined;
  }

  /** Asks the platform once; the answer is kept with the message. What we hold a copy of is not asked for. */
  private async lookUp(message: Message): Promise<Message> {
    const { db } = this.store;
    const adapter = this.adapters.get(message.address.platform);
    if (message.lookedUp || message.via !== 'message' || !adapter) return message;

    const quoted = await ownCopy(db, message);
    const wanted = { quote: message.quotes !== undefined && !quoted, thread: await joinsThread(db, message) };
    const event: Inbound = await adapter.lookUp(toEvent(message), wanted);

    const whole = { ...message, ...event, context: [...(event.context ?? []), ...(quoted ?? [])] };

    // Most messages gain nothing, and are not written again.
    if (!isDeepStrictEqual(toStored(whole), toStored({ context: [], ...message }))) await keep(db, whole);
    return whole;
  }

  private async materialAround(message: Message): Promise<Message[]> {
    const { row, origin, address, receivedAt } = message;

    const rows = await sameSender(this.store.db, message)
      .where('state', 'in', ['held', 'pending'])
      .where('command', 'is', null)
      .where('saved_at', 'is', null)
      .where('id', '!=', row)
      .where('created_at', '>=', receivedAt - HELD_FOR_MS)
      .where('created_at', '<=', receivedAt + BURST_MS)
      .execute();

    const near = rows
      .map(toMessage)
      .filter(
        (other) =>
          other.origin.conversation === origin.conversation ||
          (message.addressed && other.address.thread === address.thread),
      );

    // What follows the next words belongs with those.
    const nextWords = near.find((other) => other.row > row && other.text)?.row ?? Number.POSITIVE_INFINITY;
    return near.filter((other) => !other.text && !other.unreadable && other.row < nextWords);
  }
}

function sameSender(db: Db, { origin: { scope, author } }: Message) {
  return db
    .selectFrom('inbox')
    .selectAll()
    .where('scope', '=', scope)
    .where('author', '=', author)
    .orderBy('id');
}

async function join(db: Db, message: Message, others: Message[]): Promise<Message> {
  const all = [...others, message].sort((a, b) => a.row - b.row);
  const whole = {
    ...message,
    attachments: all.flatMap(({ attachments }) => attachments),
    context: all.flatMap(({ context = [] }) => context),
    unfetched: all.flatMap(({ unfetched = [] }) => unfetched),
  };

  await keep(db, whole);
  return whole;
}

function toStored(message: Message): Inbound {
  return fromJson(toJson(toEvent(message)));
}

/** A message that was deleted in the meantime stays erased. */
async function keep(db: Db, message: Message): Promise<void> {
  await db
    .updateTable('inbox')
    .set({ event: toJson(toEvent(message)), looked_up: 1 })
    .where('id', '=', message.row)
    .where('state', '!=', 'dropped')
    .execute();
}

/** It brings the bot into a thread that went on without it. */
async function joinsThread(db: Db, { address, addressed, origin, row }: Message): Promise<boolean> {
  if (address.direct || !address.thread || !addressed) return false;

  const earlier = await db
    .selectFrom('inbox')
    .select('id')
    .where('conversation', '=', origin.conversation)
    .where('id', '<', row)
    .where('state', 'in', ['pending', 'done'])
    .where((eb) => eb.or([isRequest(eb), eb('command', '=', 'new')]))
    .limit(1)
    .executeTakeFirst();
  return earlier === undefined;
}

/** One of the bot's own messages, which a platform may give back only as a stub. */
async function ownCopy(db: Db, { quotes, origin }: Message): Promise<Heard[] | undefined> {
  if (!quotes) return undefined;

  const row = await db
    .selectFrom('posts')
    .innerJoin('outbox', 'outbox.id', 'posts.outbox_id')
    .select('content')
    .where('posts.scope', '=', origin.scope)
    .where('posts.message_id', '=', quotes)
    .executeTakeFirst();

  const content = row && fromJson(row.content);
  return content?.kind === 'message'
    ? [{ from: 'quote', sender: BOT, text: content.message.text, attachments: [] }]
    : undefined;
}
