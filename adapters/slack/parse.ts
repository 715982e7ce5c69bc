// Slack's payloads, as the core's events. Anything that is not from a person and for this bot is undefined.

import { z } from 'zod';
import type { Amendment, Inbound } from '../../src/contracts/adapter.ts';
import type { Bot } from '../remote.ts';
import { parseAmendment } from './amendment.ts';
import { content, readContent } from './content.ts';

/** Every button of ours has an action id that begins with this. */
export const ACTION = 'skillmoe:';

const optional = z.string().optional();

const message = z.object({
  type: z.literal('event_callback'),
  team_id: optional,
  event: content.extend({
    type: z.enum(['message', 'app_mention']),
    subtype: z.enum(['file_share', 'thread_broadcast', 'me_message']).optional(),
    bot_id: z.null().optional(),
    user: z.string(),
    user_team: optional,
    team: optional,
    channel: z.string(),
    channel_type: optional,
    ts: z.string(),
    edited: z.object({}).optional(),
    thread_ts: optional,
  }),
});

export const slash = z.object({
  command: z.string(),
  text: z.string().default(''),
  team_id: optional,
  channel_id: z.string(),
  user_id: z.string(),
  trigger_id: z.string(),
  response_url: z.string(),
});

const click = z.object({
  type: z.literal('block_actions'),
  user: z.object({ id: z.string(), team_id: optional }),
  container: z.object({ channel_id: z.string(), message_ts: z.string(), thread_ts: optional }),
  message: z.object({ thread_ts: optional }).optional(),
  actions: z.tuple([
    z.object({ action_id: z.string().startsWith(ACTION), value: z.string(), action_ts: z.string() }),
  ]),
});

export function parsePayload(payload: unknown, bot: Bot): Inbound | Amendment | undefined {
  return (
    parseMessage(payload, bot) ??
    parseAmendment(payload, bot) ??
    parseSlash(payload, bot) ??
    parseClick(payload)
  );
}

function parseMessage(payload: unknown, bot: Bot): Inbound | undefined {
  const { event, team_id } = message.safeParse(payload).data ?? {};
  if (!event || event.user === bot.id || event.user === 'USLACKBOT') return undefined;
  // Editing a message that mentions the bot can raise `app_mention` again.
  if (event.type === 'app_mention' && event.edited) return undefined;

  const { channel, user, ts, thread_ts, files } = event;
  const direct = event.channel_type === 'im' || isDirect(channel);
  const { text, mentions, mentionsBot, attachments, forwarded } = readContent(event, bot);
  const voice = files.some(({ subtype }) => subtype === 'slack_audio');

  return {
    // A mention arrives twice, as `message` and as `app_mention`, under two event ids.
    id: `${channel}:${ts}`,
    via: 'message',
    address: { platform: 'slack', chat: channel, direct, user, message: ts, thread: thread_ts },
    // In a shared channel, a guest's own workspace is not the one that the event comes from.
    organisation: event.user_team ?? event.team ?? team_id,
    text,
    addressed: direct || mentionsBot,
    mentions,
    attachments,
    context: forwarded.length > 0 ? forwarded : undefined,
    sentAt: Math.round(Number(ts) * 1000) || undefined,
    unreadable: voice && !text ? 'audio' : undefined,
  };
}

function parseSlash(payload: unknown, bot: Bot): Inbound | undefined {
  const command = slash.safeParse(payload).data;
  if (!command) return undefined;

  const { text, mentions } = readContent(content.parse({ text: command.text }), bot);
  return {
    id: `slash:${command.trigger_id}`,
    via: 'slash',
    address: {
      platform: 'slack',
      chat: command.channel_id,
      direct: isDirect(command.channel_id),
      user: command.user_id,
      unposted: text,
      hints: { responseUrl: command.response_url },
    },
    organisation: command.team_id,
    text,
    addressed: true,
    mentions,
    attachments: [],
  };
}

function parseClick(payload: unknown): Inbound | undefined {
  const { user, container, message, actions } = click.safeParse(payload).data ?? {};
  if (!user || !container || !actions) return undefined;

  const [{ value, action_ts }] = actions;
  const { channel_id: chat, message_ts, thread_ts = message?.thread_ts } = container;
  return {
    id: `click:${user.id}:${action_ts}`,
    via: 'click',
    address: {
      platform: 'slack',
      chat,
      direct: isDirect(chat),
      user: user.id,
      message: message_ts,
      thread: thread_ts,
    },
    organisation: user.team_id,
    text: value,
    addressed: true,
    mentions: [],
    attachments: [],
  };
}

function isDirect(channel: string): boolean {
  return channel.startsWith('D');
}
