import { describe, expect, test } from 'vitest';
import { restMs } from '../../adapters/feishu/errors.ts';
import { begin, connect } from '../support/adapter.js';
import { Feishu } from '../support/feishu.js';
import { open, PLATFORMS } from '../support/gateway.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

const QUICK = { pongMs: 600, retryMs: 1 };
const replaced = (adapter, times = 1) =>
  until(() => adapter.status().connected && adapter.status().reconnects >= times);

describe.each(PLATFORMS)('%s', (_, create) => {
  const pinging = () => Object.assign(create(), { pingSeconds: 0.8 });

  test('an idle socket is heard from at no cost, and every call is counted', async () => {
    const { chat, adapter } = await connect(Object.assign(create(), { pingSeconds: 0.05 }), undefined, {
      pongMs: 2000,
    });
    const calls = chat.calls.length;

    for (const _ of [1, 2]) {
      const { heardAt } = adapter.status();
      await until(() => adapter.status().heardAt > heardAt);
    }
    expect(chat.calls).toHaveLength(calls);
    expect(adapter.status()).toMatchObject({ connected: true, reconnects: 0, calls });
  });

  test('a silent socket is closed, and then replaced', async () => {
    const { chat, adapter, events, warnings } = await connect(pinging(), undefined, QUICK);
    chat.silenceSockets();
    await replaced(adapter);
    await chat.say('ann', 'hello');

    expect(events).toHaveLength(1);
    expect(warnings).toContainEqual(expect.stringContaining('went silent'));
    expect(chat.mostSockets).toBe(1);
  });

  test('reconnection outlasts errors, and the status says so meanwhile', async () => {
    const { chat, adapter } = await connect(create(), undefined, { retryMs: 1 });
    chat.chaos = (call) => (call === 'connect' ? 500 : undefined);
    chat.dropSockets();

    await until(() => /500/.test(adapter.status().problem));
    expect(adapter.status().connected).toBe(false);
    chat.chaos = undefined;
    await replaced(adapter);
  });

  test('bad frames are logged, and the socket goes on', async () => {
    const { chat, events, warnings } = await connect(create());
    const frames = ['null', '{', '{"type":"close"}', Buffer.from([255, 255])];
    for (const frame of frames) [...chat.sockets][0].send(frame);
    await chat.say('ann', 'hello');

    expect(events).toHaveLength(1);
    expect(warnings).toEqual(frames.map(() => expect.stringContaining('trouble on the socket')));
  });
});

test('Slack may ask for a new socket more often than it allows sockets', async () => {
  const { chat, adapter } = await connect(new Slack(), undefined, { retryMs: 0 });

  for (let times = 1; times <= 11; times++) {
    [...chat.sockets][0].send(JSON.stringify({ type: 'disconnect', reason: 'refresh_requested' }));
    await replaced(adapter, times);
  }
  expect(chat.mostSockets).toBe(1);
});

test.each([
  [{ type: 'disconnect', reason: 'too_many_websockets' }, /Stop the other processes/],
  [{ type: 'disconnect', reason: 'link_disabled' }, /Switch it on/],
  [{}, /did not say hello/],
])('a Slack socket that opens with %j is tried again', async (greeting, problem) => {
  const chat = await open(Object.assign(new Slack(), { greeting: () => greeting }));
  const { adapter } = await begin(chat, undefined, { retryMs: 1, handshakeMs: 500 });
  await until(() => problem.test(adapter.status().problem));

  chat.greeting = () => ({ type: 'hello' });
  await until(() => adapter.status().connected && chat.sockets.size === 1);
});

test("a Feishu event that comes in the handshake's own packet arrives by Feishu's retry", async () => {
  const chat = await open(Object.assign(new Feishu(), { answerWithinMs: 300 }));
  const serve = chat.onSocket.bind(chat);
  const said = new Promise((resolve) => {
    chat.onSocket = (socket) => resolve(serve(socket) ?? chat.say('ann', 'hello'));
  });

  const { events } = await begin(chat);
  await said;
  expect(events[0]).toMatchObject({ text: 'hello' });
});

test.each(PLATFORMS)('a second process on the same %s app is warned of', async (_, create) => {
  const first = await connect(create());
  const second = await begin(first.chat);
  await until(() => second.adapter.status().connected);

  expect([first.warnings, second.warnings]).toEqual([[], [expect.stringContaining('has 2 sockets')]]);
});

test('a Lark app on the Feishu domain is told of the setting', async () => {
  const chat = await open(new Feishu());
  chat.chaos = (call) => (call === 'connect' ? 1000040351 : undefined);
  const { adapter } = await begin(chat);

  await until(() => /feishu\.domain: lark/.test(adapter.status().problem));
});

test.each(['bot', 'connect'])('a spent quota at %s is not tried again for hours', async (step) => {
  const [spent, failing] = [await open(new Feishu()), await open(new Feishu())];
  const tries = (chat) => chat.calls.filter((call) => call === step).length;
  spent.failNext(step, 99991403);
  const { adapter } = await begin(spent, undefined, { retryMs: 1 });
  await until(() => /monthly quota/.test(adapter.status().problem));

  // In the time that another error takes to be tried five times, this one is left alone.
  failing.failNext(step, 500, 5);
  await begin(failing, undefined, { retryMs: 1 });
  await until(() => tries(failing) > 5);

  expect(tries(spent)).toBe(1);
  expect(restMs(new Error(adapter.status().problem))).toBeGreaterThan(3_600_000);
});

test('a Feishu app that stays refused is soon left alone, so that it does not spend the quota', async () => {
  const [refused, failing] = [await open(new Feishu()), await open(new Feishu())];
  const tries = (chat) => chat.calls.filter((call) => call === 'bot').length;
  refused.chaos = (call) => (call === 'bot' ? 99991401 : undefined);
  const { adapter } = await begin(refused, undefined, { retryMs: 0 });
  await until(() => tries(refused) > 30);

  // An outage is tried again however long it lasts.
  failing.failNext('bot', 500, 40);
  await begin(failing, undefined, { retryMs: 0 });
  await until(() => tries(failing) > 40);

  expect(tries(refused)).toBe(31);
  expect(adapter.status().problem).toContain('IP allowlist');
});
