// What surrounds a Feishu message: its sender's name, what it forwards or quotes, and its thread.

import type { Heard, Inbound } from '../../src/contracts/adapter.ts';
import { Cache } from '../cache.ts';
import { type LookUp, MOST_REPLIES, NAMELESS_MS } from '../look-up.ts';
import type { FeishuApi } from './api.ts';
import { readContent, readMentions } from './content.ts';
import { getMessage, inTopic, type Stored } from './history.ts';

type Get = (id: string) => ReturnType<typeof getMessage>;

const KINDS = { audio: 'a voice message', video: 'a video', sticker: 'a sticker', other: 'a message' };

export class Surroundings {
  private readonly names = new Cache<string>();

  constructor(private readonly api: FeishuApi) {}

  async fill(event: Inbound, wanted: { quote: boolean; thread: boolean }, lookUp: LookUp): Promise<Inbound> {
    const { address } = event;
    const quoted = wanted.quote ? event.quotes : undefined;
    const root = wanted.thread ? address.thread : undefined;

    // The parts overlap, and every call counts against the quota.
    const asked = new Map<string, ReturnType<Get>>();
    const get: Get = (id) => {
      const answer = asked.get(id) ?? getMessage(this.api, id);
      asked.set(id, answer);
      return answer;
    };

    const [sender, thread, quote, forward] = await Promise.all([
      address.direct ? undefined : lookUp.try('name', () => this.senderOf(event, get)),
      root ? lookUp.try('thread', () => this.thread(event, root, quoted, get, lookUp)) : [],
      quoted ? lookUp.try('quote', () => this.whole('quote', quoted, get)) : [],
      address.hints?.unread
        ? lookUp.try('forward', () => this.whole('forward', event.id, get))
        : event.context,
    ]);

    const context = [thread, quote, forward].flatMap((part) => part ?? []);
    return lookUp.finish(
      { ...event, sender: address.direct ? undefined : (sender ?? address.user) },
      context,
    );
  }

  private async senderOf({ via, id, address: { user } }: Inbound, get: Get): Promise<string> {
    if (via !== 'message' || this.names.get(user)) return this.names.get(user) ?? user;

    try {
      const { sender_name } = (await get(id)).message.sender;
      this.names.set(user, sender_name || user);
      return sender_name || user;
    } catch (error) {
      this.names.set(user, user, NAMELESS_MS);
      throw error;
    }
  }

  /** One message or, if it is a bundle, those in it. */
  private async whole(from: Heard['from'], id: string, get: Get): Promise<Heard[]> {
    const { message, children } = await get(id);
    if (message.deleted) throw new Error('it has been recalled');

    const isBundle = message.msg_type === 'merge_forward';
    if (isBundle && children.length === 0) throw new Error('the bundle came back empty');

    // A bundle inside a bundle is only a heading for the messages after it.
    return this.hear(
      from,
      isBundle ? children.filter(({ msg_type }) => msg_type !== 'merge_forward') : [message],
    );
  }

  private async thread(event: Inbound, root: string, quoted: string | undefined, get: Get, lookUp: LookUp) {
    // A reply does not always name its topic, but the root does. A chain of quotes has none.
    const topic = event.address.hints?.topic ?? (await get(root)).message.thread_id;
    let first: Stored | undefined;
    let replies: Stored[] = [];

    for await (const message of topic ? inTopic(this.api, topic) : []) {
      // What came after this message has a turn of its own.
      if (message.message_id === event.id) replies = [];
      else if (message.message_id === root) first = message;
      else replies.unshift(message);

      if (replies.length >= MOST_REPLIES || lookUp.isOver) break;
    }

    const all = [first ?? (await get(root)).message, ...replies];
    return this.hear(
      'thread',
      all.filter(({ deleted, message_id }) => !deleted && message_id !== quoted),
    );
  }

  private async hear(from: Heard['from'], messages: Stored[]): Promise<Heard[]> {
    const bot = await this.api.bot();

    for (const { sender, mentions } of messages) {
      for (const { id, name } of [...mentions, { id: sender.id, name: sender.sender_name }]) {
        if (name) this.names.set(id, name);
      }
    }

    return messages.map(({ message_id, msg_type, body, sender, mentions, upper_message_id }) => {
      const { text, attachments, unreadable } = readContent(message_id, msg_type, body.content);
      const outOfReach = upper_message_id ? attachments : [];

      const lines = [
        readMentions(text, mentions, bot).text,
        unreadable && `[${KINDS[unreadable]}, which cannot be read]`,
        ...outOfReach.map(({ name }) => `[${name}, which cannot be downloaded from a forwarded message]`),
      ];
      return {
        from,
        sender: sender.id === this.api.appId ? bot.name : (this.names.get(sender.id) ?? sender.id),
        text: lines.filter(Boolean).join('\n'),
        attachments: upper_message_id ? [] : attachments,
      };
    });
  }
}
