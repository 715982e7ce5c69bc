// Sends one post. The attempt's key is Feishu's `uuid`, under which it posts at most once in an hour. After that,
// we look for the message before we send it again.

import { basename } from 'node:path';
import {
  type Address,
  type Attempt,
  DeliveryError,
  type Outgoing,
  type Post,
} from '../../src/contracts/adapter.ts';
import { MEGABYTE, MINUTE_MS } from '../../src/contracts/units.ts';
import { flatten } from '../markdown/flatten.ts';
import type { FeishuApi } from './api.ts';
import { is } from './errors.ts';
import { findSent, fingerprint } from './reconcile.ts';
import { card, type Rendering, renderings } from './render.ts';
import { Topics } from './topics.ts';

const EMOJI = { thinking: 'OnIt', thanks: 'THUMBSUP' };
const UUID_TRUSTED_MS = 50 * MINUTE_MS;
const LARGEST_FILE_BYTES = 30 * MEGABYTE;
const LAST_RESORT = 'message.txt';

export class Sender {
  private readonly topics: Topics;

  constructor(private readonly api: FeishuApi) {
    this.topics = new Topics(api);
  }

  async send(to: Address, post: Post, attempt: Attempt): Promise<string | undefined> {
    switch (post.kind) {
      case 'message': {
        const shapes = renderings(post.message, to);
        return this.once(to, attempt, [...shapes, named(LAST_RESORT)], () =>
          this.say(to, post.message, shapes, attempt),
        );
      }

      case 'file':
        return this.once(to, attempt, [named(post.name)], async () =>
          this.place(to, await this.upload(post.name, post.bytes), post.threaded, attempt),
        );

      case 'edit': {
        const data = { content: card(post.message, to).content };
        await this.api.call(({ im }) => im.message.patch({ path: { message_id: post.id }, data }));
        return undefined;
      }

      case 'reaction': {
        const data = { reaction_type: { emoji_type: EMOJI[post.reaction] } };
        const path = { message_id: to.message ?? '' };
        await this.api.call(({ im }) => im.messageReaction.create({ path, data }));
        return undefined;
      }
    }
  }

  private async once(
    to: Address,
    { unsureSince }: Attempt,
    shapes: Rendering[],
    send: () => Promise<string | undefined>,
  ): Promise<string | undefined> {
    const find = (since: number) => {
      const forms = shapes.map(({ msg_type, content }) => fingerprint(msg_type, content));
      return findSent(this.api, this.topics, { to, since, forms });
    };

    const lapsed = unsureSince !== undefined && Date.now() - unsureSince > UUID_TRUSTED_MS;
    const id = (lapsed ? await find(unsureSince) : undefined) ?? (await send());

    // A repeated `uuid` may be answered with no id. The message is there, so a failed search is no failure to send.
    return id ?? find(unsureSince ?? Date.now() - UUID_TRUSTED_MS).catch(() => undefined);
  }

  private async say(to: Address, message: Outgoing, shapes: Rendering[], attempt: Attempt) {
    const { threaded = false } = message;

    for (const rendering of shapes) {
      try {
        return await this.place(to, rendering, threaded, attempt);
      } catch (error) {
        if (!is(error, 'badFormat')) throw error;
      }
    }
    return this.place(to, await this.upload(LAST_RESORT, Buffer.from(flatten(message))), threaded, attempt);
  }

  private async upload(name: string, bytes: Uint8Array): Promise<Rendering> {
    if (bytes.length === 0 || bytes.length > LARGEST_FILE_BYTES)
      throw new DeliveryError(
        'never',
        'Feishu takes no empty file, and none over 30 MB · 飞书不接受空文件或超过 30 MB 的文件',
      );

    const data = { file_type: 'stream', file_name: basename(name), file: Buffer.from(bytes) } as const;
    const uploaded = await this.api.call(({ im }) => im.file.create({ data }));
    return { msg_type: 'file', content: JSON.stringify({ file_key: uploaded?.file_key }) };
  }

  private async place(to: Address, rendering: Rendering, threaded: boolean, { key }: Attempt) {
    const data = { ...rendering, uuid: key };
    const reply = (message_id: string, reply_in_thread: boolean) =>
      this.api.call(({ im }) =>
        im.message.reply({ path: { message_id }, data: { ...data, reply_in_thread } }),
      );

    for await (const [anchor, inTopic] of this.anchors(to, threaded)) {
      try {
        const sent = await reply(anchor, inTopic).catch((error) => {
          if (!inTopic || !is(error, 'cannotThread')) throw error;
          return reply(anchor, false);
        });
        this.topics.note(to, sent.data?.thread_id);
        return sent.data?.message_id;
      } catch (error) {
        if (is(error, 'topicGone')) break;
        if (!is(error, 'cannotReply')) throw error;
      }
    }

    const params = { receive_id_type: to.chat === to.user ? 'open_id' : 'chat_id' } as const;
    const sent = await this.api.call(({ im }) =>
      im.message.create({ params, data: { ...data, receive_id: to.chat } }),
    );
    return sent.data?.message_id;
  }

  /** What to reply to: the message that asked; if that was recalled, another in its topic; then its root. */
  private async *anchors(to: Address, threaded: boolean): AsyncGenerator<[id: string, inTopic: boolean]> {
    // A reply to a message in a topic stays there unasked. Asking would move the answer to a quote out of sight,
    // and an event does not always tell the two apart.
    const opensTopic = threaded && !to.direct && to.hints?.place === 'chat';
    if (isMessage(to.message)) yield [to.message, opensTopic];

    const topic = to.direct && !to.hints?.topic ? undefined : await this.topics.of(to);
    let stands = false;

    for await (const id of topic ? this.topics.standing(topic) : []) {
      stands = true;
      yield [id, true];
    }
    if (!stands && isMessage(to.thread)) yield [to.thread, false];
  }
}

/** A topic's id cannot be replied to. */
function isMessage(id: string | undefined): id is string {
  return id !== undefined && !id.startsWith('omt_');
}

/** A file's message, as Feishu gives it back. */
function named(name: string): Rendering {
  return { msg_type: 'file', content: JSON.stringify({ file_key: '', file_name: basename(name) }) };
}
