// What surrounds a Slack message: people's names, the files that came as ids, and its thread.

import type { Attachment, Heard, Inbound } from '../../src/contracts/adapter.ts';
import { Cache } from '../cache.ts';
import { type LookUp, MOST_REPLIES, NAMELESS_MS } from '../look-up.ts';
import type { Bot } from '../remote.ts';
import { BY_ID, readContent } from './content.ts';
import { describeFile } from './download.ts';
import { isRefusal } from './errors.ts';
import { messagesAt, type Seen } from './history.ts';
import type { WebClient } from './sdk.ts';

const PERSON = /^[UW][A-Z0-9]{2,}$/;
const MENTION = /@([UW][A-Z0-9]{2,})\b/g;
/** `users.info` allows about 100 calls a minute. */
const MOST_NAMES = 30;

export class Surroundings {
  private readonly names = new Cache<string>();

  constructor(
    private readonly client: WebClient,
    private readonly bot: () => Promise<Bot>,
  ) {}

  async fill(event: Inbound, wanted: { thread: boolean }, lookUp: LookUp): Promise<Inbound> {
    const { chat, direct, user, thread: root, message } = event.address;
    const inThread = wanted.thread && root && root !== message;

    const [thread, attachments] = await Promise.all([
      inThread ? lookUp.try('thread', () => this.thread(chat, root, message, lookUp)) : [],
      this.describe(event.attachments, lookUp),
      this.learn(direct ? event.mentions : [user, ...event.mentions], lookUp),
    ]);

    const heard = [...(thread ?? []), ...(event.context ?? [])];
    const speakers = heard.map(({ sender }) => sender);
    const mentioned = heard.flatMap(({ text }) => [...text.matchAll(MENTION)].map(([, id = '']) => id));
    const [files] = await Promise.all([
      Promise.all(heard.map((each) => this.describe(each.attachments, lookUp))),
      this.learn([...speakers, ...mentioned], lookUp),
    ]);

    const nameOf = (id: string) => this.names.get(id) ?? id;
    const named = (text: string) => text.replace(MENTION, (_, id: string) => `@${nameOf(id)}`);

    return lookUp.finish(
      { ...event, text: named(event.text), sender: direct ? undefined : nameOf(user), attachments },
      heard.map(({ from, sender, text }, at) => ({
        from,
        sender: nameOf(sender),
        text: named(text),
        attachments: files[at] ?? [],
      })),
    );
  }

  private async thread(channel: string, root: string, latest: string | undefined, lookUp: LookUp) {
    const bot = await this.bot();
    const replies: Seen[] = [];
    let first: Seen[] = [];

    // Slack gives a thread from its start, and may repeat the root on every page.
    for await (const message of messagesAt(this.client, { channel, thread_ts: root }, { latest })) {
      if (lookUp.isOver) break;
      if (message.ts === latest || message.subtype === 'tombstone') continue;

      if (message.ts === root) first = [message];
      else if (replies.push(message) > MOST_REPLIES) replies.shift();
    }

    return [...first, ...replies].flatMap((message): Heard[] => {
      const { text, attachments, forwarded } = readContent(message, bot);
      const other = message.bot_profile?.name ?? message.username ?? message.user ?? 'someone';
      const heard = [{ sender: message.user === bot.id ? bot.name : other, text, attachments }, ...forwarded];
      return heard.map((each) => ({ ...each, from: 'thread' }));
    });
  }

  private describe(attachments: Attachment[], lookUp: LookUp): Promise<Attachment[]> {
    const one = async (each: Attachment) =>
      (await lookUp.try('file', () => describeFile(this.client, each))) ?? each;
    return Promise.all(attachments.map((each) => (each.source.startsWith(BY_ID) ? one(each) : each)));
  }

  private async learn(ids: string[], lookUp: LookUp): Promise<void> {
    const unknown = [...new Set(ids)].filter((id) => PERSON.test(id) && !this.names.get(id));
    await Promise.all(unknown.slice(0, MOST_NAMES).map((id) => lookUp.try('name', () => this.ask(id))));
  }

  private async ask(id: string): Promise<void> {
    try {
      const { user } = await this.client.users.info({ user: id });
      this.names.set(id, user?.profile?.display_name || user?.real_name || user?.name || id);
    } catch (error) {
      if (isRefusal(error)) this.names.set(id, id, NAMELESS_MS);
      throw error;
    }
  }
}
