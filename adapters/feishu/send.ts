// Sends one post. The attempt's key is Feishu's `uuid`, under which it posts at most once in an hour.

import { basename } from 'node:path';
import type { Address, Attempt, Outgoing, Post } from '../../src/contracts/adapter.ts';
import { flatten } from '../markdown/flatten.ts';
import type { FeishuApi } from './api.ts';
import { is } from './errors.ts';
import { card, type Rendering, renderings } from './render.ts';

const EMOJI = { thinking: 'OnIt', thanks: 'THUMBSUP' };

export async function send(
  api: FeishuApi,
  to: Address,
  post: Post,
  attempt: Attempt,
): Promise<string | undefined> {
  switch (post.kind) {
    case 'message':
      return sendMessage(api, to, post.message, attempt);

    case 'file':
      return place(api, to, await upload(api, post.name, post.bytes), post.threaded, attempt);

    case 'edit': {
      const data = { content: card(post.message, to).content };
      await api.call(({ im }) => im.message.patch({ path: { message_id: post.id }, data }));
      return undefined;
    }

    case 'reaction': {
      const data = { reaction_type: { emoji_type: EMOJI[post.reaction] } };
      await api.call(({ im }) => im.messageReaction.create({ path: { message_id: to.message ?? '' }, data }));
      return undefined;
    }
  }
}

async function sendMessage(api: FeishuApi, to: Address, message: Outgoing, attempt: Attempt) {
  const { threaded = false } = message;

  for (const rendering of renderings(message, to)) {
    try {
      return await place(api, to, rendering, threaded, attempt);
    } catch (error) {
      if (!is(error, 'badFormat')) throw error;
    }
  }
  return place(api, to, await upload(api, 'message.txt', Buffer.from(flatten(message))), threaded, attempt);
}

async function upload(api: FeishuApi, name: string, bytes: Uint8Array): Promise<Rendering> {
  const data = { file_type: 'stream', file_name: basename(name), file: Buffer.from(bytes) } as const;
  const uploaded = await api.call(({ im }) => im.file.create({ data }));
  return { msg_type: 'file', content: JSON.stringify({ file_key: uploaded?.file_key }) };
}

/** Replies to the message that asked; if that was recalled, to its thread's root; and only then to the chat. */
async function place(api: FeishuApi, to: Address, rendering: Rendering, threaded: boolean, { key }: Attempt) {
  const data = { ...rendering, uuid: key };
  // A quote is answered where it was written: opening a topic would move the answer out of sight.
  const inTopic = to.hints?.place === 'topic' || (threaded && !to.direct && to.hints?.place === 'chat');

  const reply = (message_id: string, reply_in_thread: boolean) =>
    api.call(({ im }) => im.message.reply({ path: { message_id }, data: { ...data, reply_in_thread } }));

  for (const anchor of new Set([to.message, to.thread].filter((id) => id !== undefined))) {
    try {
      const sent = await reply(anchor, inTopic).catch((error) => {
        if (!inTopic || !is(error, 'cannotThread')) throw error;
        return reply(anchor, false);
      });
      return sent.data?.message_id;
    } catch (error) {
      if (!is(error, 'anchorGone')) throw error;
    }
  }

  const params = { receive_id_type: 'chat_id' } as const;
  const sent = await api.call(({ im }) =>
    im.message.create({ params, data: { ...data, receive_id: to.chat } }),
  );
  return sent.data?.message_id;
}
