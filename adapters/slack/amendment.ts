// A person's edit or deletion. Slack sends the same events for link previews, reply counts and bots' updates.

import { z } from 'zod';
import type { Amendment } from '../../src/contracts/adapter.ts';
import type { Bot } from '../remote.ts';
import { content, readContent } from './content.ts';

const optional = z.string().nullish();
const version = content.extend({
  ts: optional,
  user: optional,
  bot_id: optional,
  subtype: optional,
  edited: z.object({}).optional(),
});

const amended = z.object({
  event: z.object({
    type: z.literal('message'),
    subtype: z.enum(['message_changed', 'message_deleted']),
    channel: z.string(),
    deleted_ts: optional,
    message: version.optional(),
    previous_message: version.optional(),
  }),
});

export function parseAmendment(payload: unknown, bot: Bot): Amendment | undefined {
  const event = amended.safeParse(payload).data?.event;
  if (!event) return undefined;

  const { message: now, previous_message: before } = event;
  const id = event.deleted_ts ?? now?.ts ?? before?.ts;
  const deleted = event.subtype === 'message_deleted' || now?.subtype === 'tombstone';
  const author = deleted ? before : now;
  if (!id || author?.bot_id || author?.user === bot.id || author?.user === 'USLACKBOT') return undefined;

  const amendment: Amendment = { via: 'amendment', platform: 'slack', chat: event.channel, message: id };
  if (deleted) return amendment;
  if (!now) return undefined;

  const { text } = readContent(now, bot);
  const changed = before ? text !== readContent(before, bot).text : now.edited !== undefined;
  return changed ? { ...amendment, text } : undefined;
}
