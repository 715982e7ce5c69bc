// Feishu's events, as the core's. Anything that is not a person's message or a click on our button is undefined.

import { z } from 'zod';
import { EVERYONE, type Inbound } from '../../src/contracts/adapter.ts';
import { readContent } from './content.ts';

const optional = z
  .string()
  .nullish()
  .transform((value) => value || undefined);
const mention = z.object({
  key: z.string(),
  name: z.string().catch(''),
  id: z.object({ open_id: optional }),
});

const received = z.object({
  sender: z.object({
    sender_type: z.literal('user'),
    sender_id: z.object({ open_id: z.string() }),
    tenant_key: optional,
  }),
  message: z.object({
    message_id: z.string(),
    root_id: optional,
    parent_id: optional,
    thread_id: optional,
    chat_id: z.string(),
    chat_type: z.string(),
    message_type: z.string(),
    content: z.string(),
    mentions: z.array(mention).catch([]),
  }),
});

/** A click does not say what kind of chat it is in, so the button does. */
export const buttonValue = z.object({ command: z.string().startsWith('/'), direct: z.boolean() });

const clicked = z.object({
  event_id: z.string(),
  operator: z.object({ open_id: z.string(), tenant_key: optional }),
  action: z.object({ value: buttonValue }),
  context: z.object({ open_message_id: z.string(), open_chat_id: z.string() }),
});

export function parseMessage(event: unknown, botId: string): Inbound | undefined {
  const { sender, message } = received.safeParse(event).data ?? {};
  if (!sender || !message) return undefined;

  const { message_id: id, root_id: root, parent_id: parent, thread_id: topic, mentions } = message;
  const content = readContent(id, message.message_type, message.content);
  const direct = message.chat_type === 'p2p';
  const others = mentions.flatMap(({ key, id }) =>
    key === '@_all' || id.open_id === botId ? [] : (id.open_id ?? key),
  );

  const text = content.text.replace(/@_(?:user_\d+|all)( ?)/g, (whole, space) => {
    const found = mentions.find(({ key }) => key === whole.trim());
    if (whole.startsWith('@_all')) return `@all${space}`;
    return found?.id.open_id === botId ? '' : found ? `@${found.name}${space}` : whole;
  });

  return {
    ...content,
    id,
    via: 'message',
    address: {
      platform: 'feishu',
      chat: message.chat_id,
      direct,
      user: sender.sender_id.open_id,
      message: id,
      thread: root,
      hints: { place: topic ? 'topic' : root ? 'quote' : 'chat' },
    },
    organisation: sender.tenant_key,
    text: text.trim(),
    addressed: direct || mentions.some(({ id }) => id.open_id === botId),
    mentions: content.text.includes('@_all') ? [...others, EVERYONE] : others,
    // Every message in a topic names the root as its parent, without quoting it.
    quotes: topic && parent === root ? undefined : parent,
  };
}

export function parseClick(event: unknown): Inbound | undefined {
  const click = clicked.safeParse(event).data;
  if (!click) return undefined;

  const { operator, action, context } = click;
  return {
    id: click.event_id,
    via: 'click',
    address: {
      platform: 'feishu',
      chat: context.open_chat_id,
      direct: action.value.direct,
      user: operator.open_id,
      message: context.open_message_id,
      hints: { place: 'quote' },
    },
    organisation: operator.tenant_key,
    text: action.value.command,
    addressed: true,
    mentions: [],
    attachments: [],
  };
}
