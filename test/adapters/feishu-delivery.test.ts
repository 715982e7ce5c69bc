import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../support/adapter.js';
import { Feishu } from '../support/feishu.js';

const message = (text, more = {}) => ({ kind: 'message', message: { text, ...more } });
const longAgo = () => Date.now() - 55 * 60_000;

async function asked(options, chat = new Feishu()) {
  const { adapter, events } = await connect(chat);
  const request = await chat.say('ann', 'hello', options);
  const send = (post, attempt = {}) => adapter.send(events[0].address, post, { key: 'k', ...attempt });
  return { chat, adapter, events, request, send };
}

test.each([
  ['text', undefined, message('Done')],
  ['a post', { in: 'team' }, message('**Done**, see [it](https://example.org)', { mention: true })],
  [
    'a card that opens a topic',
    { in: 'team' },
    message('Done', { footer: 'ok', threaded: true, mention: true }),
  ],
  ['a file', { in: 'team' }, { kind: 'file', name: '报告.md', bytes: Buffer.from('x'), threaded: true }],
])('%s whose response was lost is found once its uuid has lapsed', async (_, options, post) => {
  const { chat, send } = await asked(options);
  for (let at = 0; at < 25; at++) chat.compose('ann', 'Done', options);
  chat.failNext('send', 'lose');
  await expect(send(post)).rejects.toMatchObject({ outcome: 'unknown' });
  chat.forgetUuids();

  expect(await send(post, { unsureSince: longAgo() })).toBe(chat.posts[0].id);
  expect(chat.posts).toHaveLength(1);

  await send(message('Done 2'), { key: 'another', unsureSince: longAgo() });
  expect(chat.posts).toHaveLength(2);
});

test("the same words in answer to someone else's message are not ours", async () => {
  const { chat, adapter, events, send } = await asked({ in: 'team' });
  await chat.say('bob', 'hello', { in: 'team' });
  await adapter.send(events[1].address, message('Done'), { key: 'bob' });

  await send(message('Done'), { unsureSince: longAgo() });
  expect(chat.posts).toHaveLength(2);
});

test('a search that fails for now holds the message back, and one that is refused does not', async () => {
  const { chat, send } = await asked();
  chat.failNext('list', 429);
  await expect(send(message('Done'), { unsureSince: longAgo() })).rejects.toMatchObject({ outcome: 'later' });
  expect(chat.posts).toEqual([]);

  chat.failNext('list', 230027);
  await send(message('Done'), { unsureSince: longAgo() });
  expect(chat.posts).toHaveLength(1);
});

test('within the hour the uuid is enough, and a repeat with no id is looked for', async () => {
  const { chat, send } = await asked();
  const id = await send(message('Done'));
  await send(message('Done'), { unsureSince: Date.now() });
  expect(chat.calls).not.toContain('list');

  chat.repeatsId = false;
  expect(await send(message('Done'), { unsureSince: Date.now() })).toBe(id);
  expect(chat.posts).toHaveLength(1);
});

test('a message that is still being sent may arrive, and a spent quota is final', async () => {
  const { chat, send } = await asked();
  chat.failNext('send', 230049);
  chat.failNext('send', 99991403);

  await expect(send(message('Done'))).rejects.toMatchObject({ outcome: 'unknown' });
  await expect(send(message('Done'))).rejects.toMatchObject({
    outcome: 'never',
    message: expect.stringContaining('monthly quota'),
  });
});

describe.each(['topics', 'none', 'replies'])('with thread_id on %s', (threadIds) => {
  async function inTopic() {
    const { chat, adapter, events } = await connect(Object.assign(new Feishu(), { threadIds }));
    const root = chat.compose('bob', 'it fails', { in: 'team' });
    const other = chat.compose('cat', 'for me too', { replyTo: root });
    const request = await chat.say('ann', 'why?', { replyTo: root, mention: true });
    const send = (to = events[0].address) =>
      adapter.send(to, message('Because', { threaded: true }), { key: 'k' });
    return { chat, adapter, events, root, other, request, send };
  }

  test('a topic is read, and answered in', async () => {
    const { chat, adapter, events, root, send } = await inTopic();
    await send();
    expect(chat.posts).toMatchObject([{ inTopic: true, thread: root.id }]);

    const { context } = await adapter.lookUp(events[0], { quote: false, thread: true });
    expect(context.map(({ text }) => text)).toEqual(['it fails', 'for me too']);
  });

  test('a quote is answered in the chat', async () => {
    const { chat, adapter, events, other } = await inTopic();
    await chat.say('ann', 'and this?', { quote: chat.compose('bob', 'news', { in: 'team' }), mention: true });
    await adapter.send(events[1].address, message('Yes', { threaded: true }), { key: 'k' });

    expect(chat.posts).toMatchObject([{ inTopic: false, chat: other.chat }]);
  });

  test('when the request and the root are recalled, the answer stays in the topic', async () => {
    const { chat, root, other, request, send } = await inTopic();
    await chat.remove(request);
    await chat.remove(root);
    await send();

    expect(chat.posts).toMatchObject([{ inTopic: true, replyTo: other.id }]);
  });

  test("a topic's id is never replied to", async () => {
    const { chat, events, root, send } = await inTopic();
    await send({ ...events[0].address, message: `omt_${root.id}`, thread: `omt_${root.id}` });

    expect(chat.posts).toMatchObject([{ inTopic: true, thread: root.id }]);
  });
});

test("a task's result joins its announcement, though the request has been recalled", async () => {
  const { chat, request, send } = await asked({ in: 'team', mention: true });
  const announcement = await send(message('Sending', { threaded: true }));
  await chat.remove(request);
  await send(message('Done', { threaded: true }), { key: 'result' });

  expect(chat.posts[1]).toMatchObject({ inTopic: true, replyTo: announcement });
});

test("the recall of the bot's own message is no amendment", async () => {
  const { chat, events, send } = await asked();
  await send(message('Done'));
  await chat.remove(chat.posts[0]);

  expect(events).toHaveLength(1);
});

test.each([230050, 230111, 99992354])(
  'a message that takes no reply (%s) is answered in its chat',
  async (code) => {
    const { chat, send } = await asked();
    chat.failNext('send', code);
    await send(message('Done'));

    expect(chat.posts).toMatchObject([{ chat: chat.dm('ann'), replyTo: undefined }]);
  },
);

test.each([
  [2200, 'unknown'],
  [11233, 'later'],
])('%s is no refusal for good', async (code, outcome) => {
  const { chat, send } = await asked();
  chat.failNext('send', code);

  await expect(send(message('Done'))).rejects.toMatchObject({ outcome });
});

test('a download gets a fresh token, and says why it was refused', async () => {
  const { chat, adapter, events, request } = await asked({
    file: { name: 'a.txt', bytes: Buffer.from('four') },
  });
  const download = () => adapter.download(events[0].attachments[0], 100);

  chat.token = 't-dummy-2';
  expect(String(await download())).toBe('four');
  await chat.remove(request);
  await expect(download()).rejects.toThrow('has been deleted (230110)');
});

const fileOf = (size) => ({ kind: 'file', name: 'a.bin', bytes: Buffer.alloc(size), threaded: false });

test.each([0, 30 * 2 ** 20 + 1])('a file of %s bytes is refused without being uploaded', async (size) => {
  const { chat, send } = await asked();

  await expect(send(fileOf(size))).rejects.toMatchObject({
    outcome: 'never',
    message: expect.stringContaining('30 MB'),
  });
  expect(chat.calls).not.toContain('upload');
});

test('a large file may take longer than a message', async () => {
  const { chat, send } = await asked();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  chat.chaos = (call) => void (call === 'upload' && vi.advanceTimersByTime(60_000));

  await send(fileOf(4 * 2 ** 20));
  expect(chat.posts).toHaveLength(1);
});

test('a long message comes in pieces, and is read whole', async () => {
  const { chat, events } = await connect(new Feishu());
  const text = '很长的一段话。'.repeat(1000);
  await chat.say('ann', text);

  expect(events).toMatchObject([{ text }]);
});

test('with only the needed scopes, a mention in a topic is still answered there', async () => {
  const { chat, adapter, events } = await connect(
    Object.assign(new Feishu(), { ungranted: ['im:message.group_msg'] }),
  );
  const root = await chat.say('bob', 'it fails', { in: 'team' });
  await chat.say('ann', 'why?', { replyTo: root, mention: true });
  expect(events).toHaveLength(1);

  expect((await adapter.lookUp(events[0], { quote: false, thread: true })).unfetched).toEqual(['thread']);
  await adapter.send(events[0].address, message('Because'), { key: 'k', unsureSince: longAgo() });
  expect(chat.posts).toMatchObject([{ inTopic: true, thread: root.id }]);
});
