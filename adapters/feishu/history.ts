// Reads messages back from Feishu.

import { z } from 'zod';
import type { FeishuApi } from './api.ts';

const optional = z.string().optional().catch(undefined);

const stored = z.object({
  message_id: z.string(),
  root_id: optional,
  parent_id: optional,
  thread_id: optional,
  upper_message_id: optional,
  msg_type: z.string(),
  create_time: z.coerce.number().catch(0),
  deleted: z.boolean().catch(false),
  sender: z.object({ id: z.string(), sender_name: optional }),
  body: z.object({ content: z.string() }).catch({ content: '' }),
  mentions: z.array(z.object({ key: z.string(), id: z.string(), name: z.string() })).catch([]),
});
export type Stored = z.infer<typeof stored>;

/** Without these a card is a stub, and a name takes another call and a scope for the directory. */
const IN_FULL = { card_msg_content_type: 'user_card_content', with_sender_name: true };

function read(items: unknown[] | undefined): Stored[] {
  return (items ?? []).flatMap((item) => stored.safeParse(item).data ?? []);
}

/** A message and, if it is a bundle, all that it forwards. */
export async function getMessage(api: FeishuApi, message_id: string) {
  const { data } = await api.call(({ im }) => im.message.get({ path: { message_id }, params: IN_FULL }));
  const items = read(data?.items);

  const message = items.find((item) => item.message_id === message_id);
  if (!message) throw new Error('Feishu did not return the message');
  return { message, children: items.filter(({ upper_message_id }) => upper_message_id) };
}

/** A topic's messages, newest first. A page is fetched only when it is reached. */
export function inTopic(api: FeishuApi, topic: string): AsyncGenerator<Stored> {
  return list(api, { container_id_type: 'thread', container_id: topic, sort_type: 'ByCreateTimeDesc' });
}

/** A chat's messages since a time, oldest first, without the replies in its topics. */
export function inChat(api: FeishuApi, chat: string, since: number): AsyncGenerator<Stored> {
  const start_time = String(Math.floor(since / 1000));
  return list(api, {
    container_id_type: 'chat',
    container_id: chat,
    sort_type: 'ByCreateTimeAsc',
    start_time,
  });
}

interface Query {
  container_id_type: 'chat' | 'thread';
  container_id: string;
  sort_type: 'ByCreateTimeAsc' | 'ByCreateTimeDesc';
  start_time?: string;
}

async function* list(api: FeishuApi, query: Query): AsyncGenerator<Stored> {
  let page_token: string | undefined;

  do {
    const params = { ...query, ...IN_FULL, page_size: 50, ...(page_token && { page_token }) };
    const { data } = await api.call(({ im }) => im.message.list({ params }));

    yield* read(data?.items);
    page_token = data?.has_more ? data.page_token : undefined;
  } while (page_token);
}
