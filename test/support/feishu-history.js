// The loopback Feishu's messages, as `im.message.get` and `im.message.list` return them.

import { Refused } from './feishu-rules.js';

/** Pages are short, so that a client which does not page is found out. */
const PAGE = 20;

/** What stands for a 2.0 card unless its original content is asked for. */
export const CARD_STUB = {
  title: null,
  elements: [
    [
      { tag: 'img', image_key: 'img_stub' },
      { tag: 'text', text: '请升级至最新版本客户端，以查看内容' },
    ],
  ],
};

function topicOf({ id, thread, inTopic, hasTopic }) {
  return inTopic ? `omt_${thread}` : hasTopic ? `omt_${id}` : undefined;
}

function itemOf(chat, message, query) {
  const { id, sender, type, recalled = false, mentioned = [] } = message;
  const stubbed = type === 'interactive' && query.get('card_msg_content_type') !== 'user_card_content';
  const content = stubbed ? JSON.stringify(CARD_STUB) : message.content;
  const named = query.get('with_sender_name') === 'true';

  return {
    message_id: id,
    root_id: message.thread,
    parent_id: message.parent,
    thread_id: topicOf(message),
    chat_id: message.chat,
    msg_type: type,
    create_time: String(message.at),
    deleted: recalled,
    sender: { ...sender, sender_name: named ? chat.names.get(sender?.id) : undefined },
    body: { content: recalled ? 'This message was recalled' : content },
    mentions: mentioned.map(({ key, name, id }) => ({ key, name, id: id.open_id, id_type: 'open_id' })),
  };
}

/** A message, and after it what it forwards. */
export function itemsOf(chat, message, query) {
  const children = (message.children ?? []).map((child) => ({
    ...itemOf(chat, child, query),
    upper_message_id: message.id,
  }));
  return [itemOf(chat, message, query), ...children];
}

export function pageOf(chat, query) {
  const { container_id_type: kind, container_id: id, ...rest } = Object.fromEntries(query);
  const { start_time, sort_type, page_size = 20, page_token = 0 } = rest;

  if (!id?.startsWith({ chat: 'oc_', thread: 'omt_' }[kind]))
    throw new Refused(230001, `${id} is no ${kind}`);
  if (page_size > 50) throw new Refused(230001, 'a page is at most 50');
  if (kind === 'thread' && start_time) throw new Refused(230001, 'a thread takes no time range');

  // A chat's list leaves out the replies in its topics.
  const all = [...chat.messages.values()]
    .filter((message) =>
      kind === 'thread' ? topicOf(message) === id : message.chat === id && !message.inTopic,
    )
    .filter(({ at }) => !start_time || at >= start_time * 1000);
  if (sort_type === 'ByCreateTimeDesc') all.reverse();

  const end = Number(page_token) + Math.min(page_size, PAGE);
  return {
    items: all.slice(Number(page_token), end).map((message) => itemOf(chat, message, query)),
    has_more: end < all.length,
    page_token: end < all.length ? String(end) : undefined,
  };
}
