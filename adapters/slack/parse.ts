// Slack's payloads, as the core's events. Anything that is not from a person and for this bot is undefined.

import { z } from 'zod';
import { EVERYONE, type Inbound } from '../../src/contracts/adapter.ts';

/** Every button of ours has an action id that begins with this. */
export const ACTION = 'skillmoe:';

const optional = z.string().optional();
const file = z.object({ name: optional, mimetype: optional, subtype: optional, url_private: optional });

const message = z.object({
  type: z.literal('event_callback'),
  team_id: optional,
  event: z.object({
    type: z.enum(['message', 'app_mention']),
    subtype: z.enum(['file_share', 'thread_broadcast', 'me_message']).optional(),
    bot_id: z.null().optional(),
    user: z.string(),
    user_team: optional,
    team: optional,
    channel: z.string(),
    channel_type: optional,
    ts: z.string(),
    thread_ts: optional,
    text: z.string().default(''),
    files: z.array(file).default([]),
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

export function parsePayload(payload: unknown, botId: string): Inbound | undefined {
  return parseMessage(payload, botId) ?? parseSlash(payload, botId) ?? parseClick(payload);
}

function parseMessage(payload: unknown, botId: string): Inbound | undefined {
  const { event, team_id } = message.safeParse(payload).data ?? {};
  if (!event || event.user === botId || event.user === 'USLACKBOT') return undefined;

  const { channel, user, ts, thread_ts, files } = event;
  const direct = event.channel_type === 'im' || isDirect(channel);
  const { text, mentions, mentionsBot } = readText(event.text, botId);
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
    attachments: files.map(({ name = 'file', url_private = '' }) => ({ name, source: url_private })),
    unreadable: voice && !text ? 'audio' : undefined,
  };
}

function parseSlash(payload: unknown, botId: string): Inbound | undefined {
  const command = slash.safeParse(payload).data;
  if (!command) return undefined;

  const { text, mentions } = readText(command.text, botId);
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

/** Turns Slack's `<…>` sequences into words, and notes whom they mention. */
function readText(source: string, botId: string) {
  const mentions: string[] = [];
  let mentionsBot = false;

  const text = source.replace(
    /<([@#!]?)([^<>|]+)(?:\|([^<>]*))?>( ?)/g,
    (_, sign, target: string, label, space) => {
      if (sign === '@' && target === botId) {
        mentionsBot = true;
        return '';
      }

      if (sign === '@') mentions.push(target);
      if (sign === '!' && !target.startsWith('date')) mentions.push(EVERYONE);
      if (sign) return `${sign === '#' ? '#' : '@'}${(label || target).replace(/^@/, '')}${space}`;

      // Slack makes a link of anything that looks like a host, such as SKILL.md.
      const plain = !label || target.replace(/^(https?:\/\/|mailto:)/, '') === label || target === label;
      return (plain ? label || target : `[${label}](${target})`) + space;
    },
  );

  return {
    text: text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&').trim(),
    mentions,
    mentionsBot,
  };
}
