// Replays events that were recorded from the real platforms. They are kept outside the repository, in a
// folder named by SKILLMOE_PAYLOADS or beside the checkout; without it, these tests are skipped.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Feishu } from '../support/feishu.js';
import { gatewayOn, ROOT } from '../support/gateway.js';
import { calls, says, startModel } from '../support/model.js';
import { Slack } from '../support/slack.js';

const FOLDER = process.env.SKILLMOE_PAYLOADS ?? join(ROOT, '../shared/data/payloads');

function recorded(chat) {
  const names = readdirSync(join(FOLDER, chat.name)).filter((name) => name.endsWith('.json'));
  const read = (name) => JSON.parse(readFileSync(join(FOLDER, chat.name, name), 'utf8'));
  return Object.fromEntries(names.map((name) => [name.replace('.json', ''), read(name)]));
}

/** The model repeats what it is told, so each answer shows which event it was for and how that was read. */
async function gatewayFor(chat) {
  const model = await startModel({
    agent: ({ last, tools }) =>
      tools.includes('stay_silent') ? calls('stay_silent') : says(`Heard: ${last}`),
  });
  await gatewayOn(chat, { config: { ...model.config, access: { policy: 'open' } } });
  return model;
}

/** A DM and its answer, after which all that came before has had its turn. */
async function settle(chat) {
  await chat.say('zed', 'the end');
  await chat.post(/Heard: the end/);
}

describe.skipIf(!existsSync(FOLDER))('recorded events', () => {
  test.each(['socket', 'http'])('Slack by %s', async (mode) => {
    const chat = new Slack(mode);
    const model = await gatewayFor(chat);
    const events = recorded(chat);
    events['slash-command'].response_url = chat.responseUrl('C00FAKECHAN3', 'U00FAKEUSER2');

    const first = ['mention-as-message', 'mention-as-app-mention'];
    for (const name of new Set([...first, ...Object.keys(events)]))
      expect(await chat.deliver(events[name]), name).toBe(true);

    const isForUs = ({ event }) =>
      event?.text && !event.bot_id && (event.channel_type === 'im' || event.text.includes(`<@${chat.bot}>`));
    const asked = new Map(
      Object.values(events)
        .filter(isForUs)
        .map(({ event }) => [event.ts, event]),
    );
    await settle(chat);

    for (const { channel, channel_type, ts, thread_ts } of asked.values()) {
      await chat.post(/Heard|Hello/, {
        chat: channel,
        thread: channel_type === 'im' ? thread_ts : (thread_ts ?? ts),
      });
    }
    expect(asked.size).toBeGreaterThanOrEqual(4);
    expect(chat.posts).toHaveLength(asked.size + 1);
    expect(chat.matching(/name of this channel: #C00FAKECHAN2\?/)).toHaveLength(1);
    expect(chat.matching(/attached: image.png/)).toHaveLength(1);
    expect(model.requests.agent.some(({ last }) => last.includes(events['thread-reply'].event.text))).toBe(
      true,
    );
  });

  test("Slack's slash command, where it is the configured one", async () => {
    const chat = new Slack();
    const command = recorded(chat)['slash-command'];
    chat.command = command.command;
    await gatewayFor(chat);

    await chat.deliver({ ...command, response_url: chat.responseUrl(command.channel_id, command.user_id) });
    await chat.post(/> some arguments here\s+Heard/, { chat: command.channel_id });
  });

  test.each(['websocket', 'webhook'])('Feishu by %s', async (mode) => {
    const chat = new Feishu(mode);
    chat.bot = 'ou_user0016';
    await gatewayFor(chat);
    const { 'url-verification': challenge, 'p2p-text.event-only': bare, ...whole } = recorded(chat);

    const direct = bare.event ?? bare;
    for (const { message } of [direct, ...Object.values(whole).map(({ event }) => event)]) {
      if (message) chat.messages.set(message.message_id, { id: message.message_id, chat: message.chat_id });
    }

    expect(await chat.emit('im.message.receive_v1', direct)).toBe(true);
    for (const [name, payload] of Object.entries(whole)) expect(await chat.deliver(payload), name).toBe(true);
    if (mode === 'webhook')
      expect(await (await chat.request(challenge)).json()).toEqual({ challenge: challenge.challenge });

    await chat.post(/There is no command `\/say`/, {
      chat: whole['group-mention-command'].event.message.chat_id,
    });
    await chat.post(/Heard/, { chat: direct.message.chat_id });
    await settle(chat);
    expect(chat.posts).toHaveLength(3);
  });
});
