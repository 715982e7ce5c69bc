import { readFileSync } from 'node:fs';
import { createEmulator } from 'emulate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { SlackAdapter } from '../../adapters/slack/adapter.ts';
import { isSlacks } from '../../adapters/slack/download.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { silent } from '../support/adapter.js';
import { gatewayOn } from '../support/gateway.js';
import { workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';

describe.each(['socket', 'http'])('/moe by %s', (mode) => {
  test('a request is repeated in a root message, whose thread gets the result and continues the task', async () => {
    const chat = new Slack(mode);
    await gatewayOn(chat, workshop());

    await chat.slash('ann', 'echo why is <!channel> slow?', { in: 'team' });
    const root = await chat.post(/> echo why is @\u200bchannel slow\?\s+Sending to/);
    expect(root).toMatchObject({ thread: undefined, mentions: ['U0ANN'] });
    await chat.post(/Echo: echo why/, { thread: root.id });

    await chat.say('ann', 'only the EU', { replyTo: root });
    await chat.post(/Echo: only the EU/, { thread: root.id });
    await chat.say('bob', '!tasks', { replyTo: root });
    await chat.post(/#1 echo: done/, { thread: root.id });
    expect(root.text).toContain('echo why is');
  });

  test('a command is answered to its sender alone, and words that only begin like one are a request', async () => {
    const chat = new Slack(mode);
    await gatewayOn(chat, workshop());

    await chat.slash('ann', '', { in: 'team' });
    expect(await chat.post(/\/moe tasks/)).toMatchObject({ onlyFor: 'U0ANN' });

    await chat.slash('ann', 'stop the echo in here', { in: 'team' });
    await chat.post(/Echo: stop the echo in here/);
  });
});

test('/moe works in a channel that the bot has not joined, and files go to a DM', async () => {
  const chat = new Slack();
  await gatewayOn(chat);
  chat.outside.add(chat.group('private'));

  await chat.slash('ann', 'write a health report for this server', { in: 'private' });
  await chat.post(/verified/, { chat: chat.group('private') });
  await chat.post(/\[file health-report.md\]/, { chat: chat.dm('ann') });
});

test("/moe in two people's DM is answered in the sender's own, and hidden from the other", async () => {
  const chat = new Slack();
  await gatewayOn(chat, workshop());
  const theirs = { chat: 'D0ANNBOB' };
  chat.outside.add(theirs.chat);

  await chat.slash('ann', 'echo my salary', theirs);
  expect(chat.lastAck.text).toContain('your DM with me');
  await chat.post(/Echo: echo my salary/, { chat: chat.dm('ann') });

  await chat.slash('bob', 'tasks', theirs);
  await chat.post(/no tasks/, { chat: chat.dm('bob') });
  await chat.slash('ann', 'tasks');
  expect(chat.lastAck.text).toBeUndefined();
  await chat.post(/#1 echo/, { chat: chat.dm('ann') });
});

test('the HTTP endpoint answers its challenge, and refuses a wrong or old signature', async () => {
  const chat = new Slack('http');
  const gateway = await gatewayOn(chat);
  const challenge = { type: 'url_verification', challenge: 'c1' };

  expect(await (await chat.request(challenge)).json()).toEqual({ challenge: 'c1' });
  for (const forged of [{ secret: 'another' }, { time: 1_000_000_000 }, { time: 9_000_000_000 }]) {
    const response = await chat.request(challenge, forged);
    expect([response.status, await response.text()]).toEqual([
      401,
      expect.stringContaining('slack.signingSecret'),
    ]);
  }

  expect((await fetch(`${gateway.url}/slack/events`, { method: 'POST', body: '{}' })).status).toBe(401);
  expect((await fetch(`${gateway.url}/feishu/events`, { method: 'POST', body: '{}' })).status).toBe(404);
  expect((await fetch(`${gateway.url}/api/tasks`)).status).toBe(401);
});

test('the manifest has the one default command, and the scopes that look-ups need', () => {
  const manifest = parse(readFileSync(new URL('../../config/slack-manifest.yaml', import.meta.url), 'utf8'));
  const { slack } = configSchema.parse({ slack: { botToken: 'xoxb-dummy', appToken: 'xapp-dummy' } });
  const histories = ['channels', 'groups', 'im', 'mpim'].map((kind) => `${kind}:history`);

  expect(manifest.features.slash_commands).toMatchObject([{ command: slack.command }]);
  expect(manifest.oauth_config.scopes.bot).toEqual(
    expect.arrayContaining(['users:read', 'files:read', ...histories]),
  );
});

test("the bot's token goes to Slack's own hosts alone", () => {
  expect(isSlacks('https://files.slack.com/files-pri/T1-F1/a.png', undefined)).toBe(true);

  for (const url of [
    'https://files.slack.com.example.org/a',
    'http://files.slack.com/a',
    'https://notslack.com/a',
    '',
  ]) {
    expect(isSlacks(url, undefined)).toBe(false);
  }
});

test('sending works against an independent Slack emulator', async () => {
  const emulator = await createEmulator({ service: 'slack', port: 0 });
  onTestFinished(() => emulator.close());

  const botToken = 'test_token_admin';
  const call = async (method, form) => {
    const headers = { authorization: `Bearer ${botToken}` };
    return (
      await fetch(`${emulator.url}/api/${method}`, {
        method: 'POST',
        headers,
        body: new URLSearchParams(form),
      })
    ).json();
  };
  const channel = (await call('conversations.list')).channels[0].id;
  const { ts } = await call('chat.postMessage', { channel, text: 'A request' });

  const { slack } = configSchema.parse({
    slack: { botToken, appToken: 'xapp-dummy', apiUrl: `${emulator.url}/api/` },
  });
  const adapter = new SlackAdapter(slack, silent);
  const to = { platform: 'slack', chat: channel, direct: false, user: 'U0ANN', message: ts };
  const message = { text: 'Sending to **Blog**', buttons: [{ label: 'Stop', command: '/stop 1' }] };
  const since = Date.now();

  const id = await adapter.send(to, { kind: 'message', message }, { key: 'one' });
  expect(await adapter.send(to, { kind: 'message', message }, { key: 'one', unsureSince: since })).toBe(id);
  await adapter.send(
    to,
    { kind: 'edit', id, message: { text: message.text, footer: 'done' } },
    { key: 'one' },
  );
  await adapter.send(to, { kind: 'reaction', reaction: 'thanks' }, { key: 'two' });
  await adapter.send(
    to,
    { kind: 'file', name: '报告.md', bytes: Buffer.from('# 正常'), threaded: true },
    { key: 'three' },
  );

  const { messages } = await call('conversations.replies', { channel, ts });
  expect(messages).toMatchObject([
    { reactions: [{ name: '+1' }] },
    { ts: id, blocks: [{ type: 'markdown' }, { elements: [{ text: 'done' }] }] },
    { files: [{ name: '报告.md' }] },
  ]);
  expect(
    String(await adapter.download({ name: '报告.md', source: messages[2].files[0].url_private }, 100)),
  ).toBe('# 正常');
});
