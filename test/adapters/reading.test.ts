// What people send, and what surrounds it, reads the same on both platforms.

import { describe, expect, test } from 'vitest';
import { Cache } from '../../adapters/cache.ts';
import { BOT, mention, spellMentions } from '../../adapters/mentions.ts';
import { connect } from '../support/adapter.js';
import { PLATFORMS } from '../support/gateway.js';

const ALL = { quote: true, thread: true };
const lines = ({ context }) => context.map(({ from, sender, text }) => `${from} ${sender}: ${text}`);

test.each([
  ['@bot /tasks', '/tasks'],
  ['@bob @bot /tasks', '/tasks'],
  ['@bot @bob !stop 3', '!stop 3'],
  ['@bot\n/任务', '/任务'],
  ['/users add @bob @bot', '/users add @bob'],
  ['@bob !tasks', '@bob !tasks'],
  ['@bob @bot /var/log is full', '@bob /var/log is full'],
  ['@bot, look at this', 'look at this'],
  ['I asked @bot to check it', 'I asked Moe to check it'],
  ['请@bot看看', '请Moe看看'],
])('%j is read as %j', (written, read) => {
  expect(spellMentions(written.replace('@bot', BOT).replace('@bob', mention('bob')), 'Moe')).toBe(read);
});

test('a cache forgets its oldest entries, and those past their time', () => {
  const cache = new Cache();
  for (let at = 0; at < 5000; at++) cache.set(`k${at}`, at);
  cache.set('brief', 1, 0);

  expect(['k0', 'k4999', 'brief'].map((key) => cache.get(key))).toEqual([undefined, 4999, undefined]);
});

describe.each(PLATFORMS)('%s', (_, create) => {
  const readCall = (chat) => (chat.name === 'slack' ? 'conversations.replies' : 'list');

  test('only a mention of the bot, by a person, addresses it', async () => {
    const { chat, events } = await connect(create());
    const everyone = { text: '<!channel> lunch', blocks: [] };

    await chat.say('otherbot', 'thanks', { in: 'team', mention: true, bot: true });
    await chat.say('ann', 'lunch', { in: 'team', others: ['bob'] });
    await chat.say('ann', '@_all lunch', { in: 'team', fields: everyone });
    await chat.say('ann', '/tasks', {
      in: 'team',
      mention: true,
      others: ['bob'],
      sentAt: 1_700_000_000_000,
    });

    expect(events.slice(0, 3)).toMatchObject([
      { addressed: false, mentions: [chat.person('bob')] },
      { addressed: false, mentions: ['*'] },
      { addressed: true, text: '/tasks', sentAt: expect.closeTo(1_700_000_000_000, -1) },
    ]);
  });

  test('a caption, a file and an image arrive together, and the file keeps its name', async () => {
    const { chat, adapter, events } = await connect(create());
    const file = { name: '季度报告 é.pdf', bytes: Buffer.from('pdf') };
    await chat.say('ann', 'look', { file, image: { bytes: Buffer.from('png') } });

    const [{ text, attachments }] = events;
    const read = async (each) => [each.name, String(await adapter.download(each, 100))];
    expect(text).toBe('look');
    expect(Object.fromEntries(await Promise.all(attachments.map(read)))).toEqual({
      '季度报告 é.pdf': 'pdf',
      'image.png': 'png',
    });
  });

  test('people get their names, which are asked for once, and never for a DM', async () => {
    const { chat, adapter, events } = await connect(create());
    await chat.say('cat', 'hello');
    await chat.say('ann', 'knows', { in: 'team', others: ['bob'] });
    await chat.say('ann', 'again', { in: 'team', others: ['bob'] });

    expect(await adapter.lookUp(events[1], ALL)).toMatchObject({ sender: 'ann', text: '@bob knows' });
    const calls = chat.calls.length;

    expect(await adapter.lookUp(events[2], ALL)).toMatchObject({ sender: 'ann', text: '@bob again' });
    expect(await adapter.lookUp(events[0], ALL)).toEqual(events[0]);
    expect(chat.calls).toHaveLength(calls);
  });

  test('a name that is refused falls back to the id, and is not asked for again', async () => {
    const { chat, adapter, events } = await connect(create());
    await chat.say('ann', 'hello', { in: 'team' });
    chat.failNext('users.info', 'missing_scope');
    chat.failNext('get', 99991672);

    for (const _ of [1, 2]) expect((await adapter.lookUp(events[0], ALL)).sender).toBe(chat.person('ann'));
  });

  test('the thread so far is its root and latest replies, with speakers and files', async () => {
    const { chat, adapter, events } = await connect(create());
    const root = chat.compose('ann', 'the build fails', {
      in: 'team',
      file: { name: '日志.txt', bytes: 'log' },
    });
    for (let at = 1; at <= 60; at++) chat.compose('bob', `try ${at}`, { replyTo: root });
    await chat.say('cat', 'why?', { replyTo: root, mention: true });
    chat.compose('bob', 'afterwards', { replyTo: root });

    const event = await adapter.lookUp(events[0], ALL);
    expect(lines(event)).toEqual([
      'thread ann: the build fails',
      ...Array.from({ length: 50 }, (_, at) => `thread bob: try ${at + 11}`),
    ]);
    expect(String(await adapter.download(event.context[0].attachments[0], 100))).toBe('log');
    expect((await adapter.lookUp(events[0], { quote: false, thread: false })).context).toBeUndefined();
  });

  test("a thread holds the bot's own words, and not what was deleted", async () => {
    const { chat, adapter, events } = await connect(create());
    const root = await chat.say('ann', 'report', { in: 'team' });
    const message = { text: 'All **good**', footer: 'checked', threaded: true };
    await adapter.send(events[0].address, { kind: 'message', message }, { key: 'k' });
    await chat.remove(chat.compose('bob', 'a secret', { replyTo: root }));
    await chat.say('bob', 'sure?', { replyTo: root });

    expect(lines(await adapter.lookUp(events.at(-1), ALL))).toEqual([
      'thread ann: report',
      expect.stringMatching(/^thread bot: All \*\*good\*\*\s+checked$/),
    ]);
  });

  test.each([429, 500, 'hang'])('a thread that cannot be read (%s) is said to be missing', async (fault) => {
    const { chat, adapter, events } = await connect(create(), undefined, { lookUpMs: 300 });
    await chat.say('bob', 'why?', { replyTo: chat.compose('ann', 'it fails', { in: 'team' }) });
    chat.failNext(readCall(chat), fault);

    expect(await adapter.lookUp(events[0], ALL)).toMatchObject({ text: 'why?', unfetched: ['thread'] });
  });

  test('what is forwarded has its speakers, and is not the request', async () => {
    const { chat, adapter, events } = await connect(create());
    await chat.forward('ann', [
      ['bob', '/stop 1'],
      ['cat', 'a < b'],
    ]);

    const event = await adapter.lookUp(events[0], { quote: false, thread: false });
    expect([events[0].unreadable, event.text]).toEqual([undefined, '']);
    expect(lines(event)).toEqual(['forward bob: /stop 1', 'forward cat: a < b']);
  });

  test('a deletion is an amendment, whether or not the message has replies', async () => {
    const { chat, events } = await connect(create());
    const root = chat.compose('ann', 'first', { in: 'team' });
    const reply = chat.compose('bob', 'second', { replyTo: root });
    await chat.remove(root);
    await chat.remove(reply);

    expect(events).toEqual(
      [root, reply].map(({ id }) => ({
        via: 'amendment',
        platform: chat.name,
        chat: root.chat,
        message: id,
      })),
    );
  });
});
