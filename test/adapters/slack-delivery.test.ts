import { expect, test } from 'vitest';
import { begin, connect } from '../support/adapter.js';
import { Slack } from '../support/slack.js';

const MESSAGE = { kind: 'message', message: { text: 'Done' } };
const FILE = { kind: 'file', name: '报告.md', bytes: Buffer.from('# 正常'), threaded: true };

async function asked() {
  const { chat, adapter, events } = await connect(new Slack(), undefined, { shareMs: 1 });
  const request = await chat.say('ann', 'hello', { in: 'team' });
  const to = events[0].address;
  const unsureSince = Date.now();

  const send = (post) => adapter.send(to, post, { key: 'k' });
  const retry = (post, by = adapter) => by.send(to, post, { key: 'k', unsureSince });
  return { chat, request, send, retry };
}

test('a lost message is found on a later page, and a rate limit only delays the search', async () => {
  const { chat, request, send, retry } = await asked();
  for (let at = 0; at < 7; at++) chat.compose('bob', 'Done', { replyTo: request });
  chat.failNext('send', 'lose');
  await expect(send(MESSAGE)).rejects.toMatchObject({ outcome: 'unknown' });

  chat.failNext('conversations.replies', 429);
  await expect(retry(MESSAGE)).rejects.toMatchObject({ outcome: 'later', retryAfterMs: 1000 });
  expect(await retry(MESSAGE)).toBe(chat.posts[0].id);
  expect(chat.posts).toHaveLength(1);
});

test('where the thread may not be read, the message is sent', async () => {
  const { chat, retry } = await asked();
  chat.failNext('conversations.replies', 'missing_scope');

  await retry(MESSAGE);
  expect(chat.posts).toHaveLength(1);
});

test.each([
  ['files.getUploadURLExternal', 'lose', 'later'],
  ['receive', 'lose', 'later'],
  ['receive', 500, 'later'],
  ['upload', 'drop', 'unknown'],
  ['upload', 'lose', 'unknown'],
])('a file arrives once when %s meets %s, though it is shared late', async (step, fault, outcome) => {
  const { chat, request, send, retry } = await asked();
  chat.sharesLate = true;
  chat.failNext(step, fault);
  await expect(send(FILE)).rejects.toMatchObject({ outcome });

  await retry(FILE);
  chat.shareFiles();
  expect(chat.posts).toMatchObject([{ thread: request.id, file: { name: FILE.name, bytes: FILE.bytes } }]);
});

test('after a restart, a file that is shared late is found by its name', async () => {
  const { chat, send, retry } = await asked();
  chat.sharesLate = true;
  await send(FILE);

  let looks = 0;
  chat.chaos = (call) => void (call === 'conversations.replies' && ++looks === 2 && chat.shareFiles());
  await retry(FILE, (await begin(chat, undefined, { shareMs: 1 })).adapter);
  chat.shareFiles();
  expect(chat.posts).toHaveLength(1);
});

test('blocks that Slack refuses go as text, and text that it refuses as a file', async () => {
  const { chat, adapter, events } = await connect(new Slack());
  await chat.say('ann', 'hello');
  const post = { kind: 'message', message: { text: '# Done', footer: 'verified' } };

  for (const refusals of [1, 2]) {
    chat.failNext('send', 'invalid_blocks', refusals);
    await adapter.send(events[0].address, post, { key: `k${refusals}` });
  }
  expect(chat.posts.map(({ text }) => text)).toEqual([
    expect.stringMatching(/^Done\n.*\nverified$/),
    '[file message.txt]',
  ]);
});

test('a long answer in Chinese can take the place of its preview', async () => {
  const { chat, send } = await asked();
  const text = '这一段很长。'.repeat(500);

  await send({ kind: 'edit', id: await send(MESSAGE), message: { text, footer: '已核对' } });
  expect(chat.posts).toMatchObject([{ text: `${text}\n已核对` }]);
});

test.each(['cannot_reply_to_message', 'restricted_action_thread_locked'])(
  'after %s the answer goes to the channel, once',
  async (code) => {
    const { chat, send, retry } = await asked();
    chat.failNext('send', code);
    chat.failNext('send', 'lose');
    await expect(send(MESSAGE)).rejects.toMatchObject({ outcome: 'unknown' });

    chat.failNext('send', code);
    await retry(MESSAGE);
    expect(chat.posts).toMatchObject([{ chat: chat.group('team'), thread: undefined }]);
  },
);

test.each([
  ['team_added_to_org', 'later'],
  ['page', 'unknown'],
])('%s is no refusal for good', async (fault, outcome) => {
  const { chat, send } = await asked();
  chat.failNext('send', fault);

  await expect(send(MESSAGE)).rejects.toMatchObject({ outcome });
});

test('a private answer stays private when its blocks are refused, and where the bot is no member', async () => {
  const { chat, adapter, events } = await connect(new Slack());
  const post = { kind: 'message', message: { text: '**Yours**', private: true } };
  await chat.slash('ann', 'tasks', { in: 'team' });

  chat.failNext('chat.postEphemeral', 'invalid_blocks');
  await adapter.send(events[0].address, post, { key: 'a' });
  chat.outside.add(chat.group('team'));
  await adapter.send(events[0].address, post, { key: 'b' });

  expect(chat.posts.map(({ text, onlyFor }) => [text, onlyFor])).toEqual([
    ['Yours', 'U0ANN'],
    ['Yours', 'U0ANN'],
  ]);
});

test('where buttons are refused, the commands in their place can be typed there', async () => {
  const { chat, adapter, events } = await connect(new Slack());
  const buttons = [{ label: 'Stop', command: '/stop 1' }];
  const send = () =>
    adapter.send(events[0].address, { kind: 'message', message: { text: 'Hi', buttons } }, { key: 'k' });
  await chat.slash('ann', 'hello', { in: 'team' });

  chat.failNext('send', 'invalid_blocks');
  await send();
  chat.outside.add(chat.group('team'));
  await send();

  expect(chat.posts.map(({ text }) => text.split('\n').at(-1))).toEqual([
    'Stop: !stop 1',
    'Stop: /moe stop 1',
  ]);
});
