// Feishu's events, as the core's. Anything that is not a person's message or a click on our button is undefined.

import { z } from 'zod';
import type { Amendment, Heard, Inbound } from '../../src/contracts/adapter.ts';
import type { Bot } from '../remote.ts';
import { readContent, readMentions } from './content.ts';

const optional = z
  .string()
  .nullish()
  .transform((value) => value || undefined);
const mention = z.object({
  key: z.string(),
  name: z.string().catch(''),
  id: z.object({ open_id: optional }),
});

export const received = z.object({
  sender: z.object({
    sender_type: z.string(),
    sender_id: z.object({ open_id: optional }).optional(),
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
    create_time: z.coerce.number().positive().optional().catch(undefined),
    content: z.string(),
    mentions: z.array(mention).catch([]),
  }),
});

const recalled = z.object({ message_id: z.string(), chat_id: z.string() });

/** A click does not say what kind of chat it is in, so the button does. */
export const buttonValue = z.object({ command: z.string().startsWith('/'), direct: z.boolean() });

const clicked = z.object({
  event_id: z.string(),
  operator: z.object({ open_id: z.string(), tenant_key: optional }),
  action: z.object({ value: buttonValue }),
  context: z.object({ open_message_id: z.string(), open_chat_id: z.string() }),
});

export function parseMessage({ sender, message }: z.infer<typeof received>, bot: Bot): Inbound | undefined {
  const user = sender.sender_id?.open_id;
  if (sender.sender_type !== 'user' || !user || user === bot.id) return undefined;

  const { message_id: id, root_id: root, parent_id: parent, thread_id: topic, message_type: type } = message;
  const known = message.mentions.map(({ key, name, id }) => ({ key, name, id: id.open_id ?? key }));
  const content = readContent(id, type, message.content);
  const { text, mentions } = readMentions(content.text, known, bot);
  const direct = message.chat_type === 'p2p';

  // People do not write cards or bundles, but pass them on. What the event does not hold is fetched later.
  const passedOn = type === 'interactive' || type === 'merge_forward';
  const unread = passedOn && content.unreadable !== undefined;
  const card: Heard = { from: 'forward', sender: 'a card', text, attachments: [] };

  return {
    ...(passedOn
      ? { text: '', attachments: [], context: unread ? undefined : [card] }
      : { ...content, text }),
    id,
    via: 'message',
    address: {
      platform: 'feishu',
      chat: message.chat_id,
      direct,
      user,
      message: id,
      thread: root,
      hints: {
        place: topic ? 'topic' : root ? 'quote' : 'chat',
        ...(topic && { topic }),
        ...(unread && { unread: type }),
      },
    },
    organisation: sender.tenant_key,
    addressed: direct || known.some(({ id }) => id === bot.id),
    mentions,
    // Every message in a topic names the root as its parent, without quoting it.
    quotes: topic && parent === root ? undefined : parent,
    sentAt: message.create_time,
  };
}

export function parseRecall(event: unknown): Amendment | undefined {
  const recall = recalled.safeParse(event).data;
  return recall && { via: 'amendment', platform: 'feishu', chat: recall.chat_id, message: recall.message_id };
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
