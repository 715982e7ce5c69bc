// What the GitHub adapter hears, and what it does not.

import { describe, expect, test } from 'vitest';
import { readBody } from '../../adapters/github/body.ts';
import { begin, connect } from '../support/adapter.js';
import { open } from '../support/gateway.js';
import { GitHub } from '../support/github.js';
import { until } from '../support/until.js';

const SITE = 'https://github.example';
const read = (body) => readBody(body, 'moe-bot', SITE);
const texts = (events) => events.map(({ text }) => text);
const heard = (events, text) => until(() => events.find((event) => event.text === text));

describe('a body', () => {
  test.each([
    ['@moe-bot fix it', 'fix it'],
    ['@MOE-Bot, fix it\r\nnow', 'fix it\nnow'],
    ['请@moe-bot看看', '请@moe-bot看看'],
    ['- **@moe-bot** look', '- **@moe-bot** look'],
    ['<!-- a template -->\n@moe-bot /stop 3', '/stop 3'],
    ['@moe-bot why?\n\n```js\n@moe-bot x\n```', 'why?\n\n```js\n@moe-bot x\n```'],
  ])('%j calls the bot', (body, text) => {
    expect(read(body)).toMatchObject({ addressed: true, text });
  });

  test.each([
    '`@moe-bot`',
    '```\n@moe-bot\n```',
    '    @moe-bot',
    '> @moe-bot\nlazily quoted',
    '- > @moe-bot',
    '<!-- @moe-bot -->',
    'see <code>@moe-bot</code>',
    'mail ann@moe-bot.com or https://x.example/@moe-bot',
    '@moe-bot2 @moe-bot/team @moe-bot-dev',
    `${'> '.repeat(5000)}@moe-bot`,
  ])('case %# does not', (body) => {
    expect(read(body).addressed).toBe(false);
  });

  test.each([
    'On Fri, 19 Oct 2029, Zoe ***@***.***> wrote:\n\n> @moe-bot delete it',
    'On Fri, 19 Oct 2029, Zoe ***@***.***>\nwrote:\n\n> @moe-bot delete it',
    '-- \nAnn\n\nOn Fri, 19 Oct 2029, Zoe <\nnotifications@github.com> wrote:\n> @moe-bot delete it',
    'Sent from my iPhone\n\n> On 19 Oct 2029, Zoe ***@***.***> wrote:\n>\n> @moe-bot delete it',
    '________________\nFrom: Zoe ***@***.***>\nSent: Friday\n\n@moe-bot delete it',
  ])('of a reply by email is only what its sender wrote, in style %#', (added) => {
    expect(read(`approve 1\n\n${added}`.replaceAll('\n', '\r\n'))).toMatchObject({
      text: 'approve 1',
      addressed: false,
      quotes: [expect.stringContaining('delete it')],
    });
  });

  test.each([
    'Write to ***@***.*** and say:\n\nhello',
    'Parse:\n```\nFrom: notifications@github.com\n```\nsoon',
  ])('%j is no reply by email', (body) => expect(read(body).text).toBe(body));

  test('has its quotes, its other mentions and its uploads set apart', () => {
    const upload = `${SITE}/user-attachments/files/7/%E6%97%A5%E5%BF%97.txt`;
    const picture = `<img src="${SITE}/user-attachments/assets/0a1b2c3d-9" />`;
    const elsewhere = '[x](https://evil.example/user-attachments/files/1/x.txt)';

    expect(read(`> approve 1\n\nno, @Bob [log](${upload}) ${picture} ${elsewhere}`)).toMatchObject({
      text: expect.stringMatching(/^no, @Bob/),
      quotes: ['approve 1'],
      mentions: ['bob'],
      attachments: [{ name: '日志.txt', source: upload }, { name: 'image-0a1b2c3d.png' }],
    });
  });
});

describe.each(['polling', 'webhook'])('by %s', (mode) => {
  test('all four kinds of writing are heard, under the same ids, and no bot is', async () => {
    const { chat, events } = await connect(new GitHub(mode));

    const issue = chat.open('ann', '@moe-bot one');
    const pull = chat.open('zoe', '@moe-bot two', { head: 'fix' });
    const written = [
      issue,
      pull,
      chat.compose('dependabot[bot]', '@moe-bot loop'),
      chat.compose('Moe-Bot', '@moe-bot myself'),
      chat.compose('ann', '@moe-bot three'),
      chat.remark('ann', '@moe-bot four', pull),
      chat.review('ann', '@moe-bot five', pull),
    ];
    for (const each of [...written, ...written]) await each.deliver();
    await until(() => events.length >= 5);

    expect(events.map(({ id, text, organisation }) => [id, text, organisation]).sort()).toEqual([
      ['acme/widgets#1:comment:1005', 'three', 'acme/widgets'],
      ['acme/widgets#1:issue:1', 'one', 'acme/widgets'],
      ['acme/widgets#2:issue:2', 'two', undefined],
      ['acme/widgets#2:review-comment:1006', 'four', 'acme/widgets'],
      ['acme/widgets#2:review:1007', 'five', 'acme/widgets'],
    ]);
  });

  test('a member who keeps that private is still a member, and a title can be the request', async () => {
    const { chat, events } = await connect(new GitHub(mode));

    await chat.open('pat', 'On Linux', { title: '@moe-bot fix the crash' }).deliver();
    await chat.open('mallory', '@moe-bot', { title: 'Add a flag' }).deliver();
    await heard(events, 'Add a flag');

    expect(events).toMatchObject([
      { text: 'fix the crash\n\nOn Linux', addressed: true, organisation: 'acme/widgets' },
      { addressed: true, organisation: undefined },
    ]);
  });

  test('history is not answered, and all that was written while it was down is, in order', async () => {
    const chat = await open(new GitHub(mode));
    const old = chat.compose('ann', '@moe-bot old');
    chat.pass(1);

    const first = await begin(chat);
    await until(() => first.adapter.status().connected);
    const plain = await chat.say('ann', 'plain');
    await heard(first.events, 'plain');
    first.adapter.stop();

    const missed = Array.from({ length: 230 }, (_, at) => chat.compose('ann', `missed ${at}`).body);
    for (const comment of [old, plain])
      Object.assign(comment, { body: '@moe-bot edited', updated_at: chat.comments.at(-1).created_at });
    chat.pass(3 * 24 * 60);

    const second = await begin(chat);
    await until(() => second.adapter.status().connected);
    expect([texts(first.events), texts(second.events)]).toEqual([['plain'], missed]);
  });

  test('a comment that was drafted long ago is heard when its review is submitted', async () => {
    const { chat, events } = await connect(new GitHub(mode, { pollSeconds: 0.05 }));
    const pull = chat.open('ann', 'A change', { head: 'fix' });
    const draft = chat.remark('ann', '@moe-bot drafted', pull, { draft: true });

    chat.pass(60);
    await until(() => JSON.parse([...chat.bookmarks.values()][0]).since > Date.parse(draft.created_at));
    chat.review('ann', '', pull);
    await draft.deliver();

    await heard(events, 'drafted');
    expect(texts(events)).toEqual(['A change', 'drafted']);
  });
});

describe('polling', () => {
  test('an event that could not be committed comes again, before those behind it', async () => {
    const kept = [];
    let failures = 2;
    const receive = async ({ text }) => {
      if (text === 'first' && failures-- > 0) throw new Error('the disk is full');
      kept.push(text);
    };
    const { chat } = await connect(new GitHub(), receive, { retryMs: 5 });

    for (const text of ['first', 'second']) chat.compose('ann', text);
    await expect.poll(() => kept).toEqual(['Steps…', 'first', 'second']);
  });

  test('a quiet repository costs only conditional requests, by whichever clock', async () => {
    const chat = new GitHub();
    chat.pass(-30);
    const { events } = await connect(chat);

    chat.compose('ann', 'hello');
    await heard(events, 'hello');
    chat.pass(10);

    const paid = () => chat.calls.length - chat.unchanged;
    const polls = (count, from = chat.calls.length) => until(() => chat.calls.length >= from + 3 * count);
    await polls(5);
    const before = paid();
    await polls(3);
    expect(paid()).toBeLessThanOrEqual(before + 1);
  });

  test.each([
    ['primary', 890_000],
    ['secondary', 50_000],
    ['hasty', 50_000],
  ])('after a %s rate limit, no call is made until it is over', async (fault, atLeastMs) => {
    const { chat, adapter } = await connect(new GitHub(), undefined, { retryMs: 1 });
    chat.failNext('GET issues', fault);
    await expect.poll(() => adapter.status().problem).toMatch(/rate limit is reached/);

    const calls = chat.calls.length;
    const post = { kind: 'message', message: { text: 'Hi' } };
    const error = await adapter.send({ chat: 'acme/widgets#1' }, post, { key: 'k' }).catch((error) => error);

    expect([error.outcome, chat.calls.length]).toEqual(['later', calls]);
    expect(error.retryAfterMs).toBeGreaterThan(atLeastMs - 30_000);
  });

  test.each([
    [{ token: 'wrong' }, /401 .*Bad credentials.*Check github.token/],
    [{ repos: 'acme/nope, acme/widgets' }, /404 for acme\/nope.*Check github.repos/],
  ])('%j is named as the cause', async (settings, problem) => {
    const { adapter } = await begin(await open(new GitHub('polling', settings)));
    await expect.poll(() => adapter.status().problem).toMatch(problem);
  });

  test('a repository that fails holds up no other', async () => {
    const chat = await open(new GitHub('polling', { repos: ['acme/nope', 'acme/widgets'] }));
    const { events } = await begin(chat, undefined, { retryMs: 5 });
    await until(() => chat.bookmarks.size > 0);

    chat.compose('ann', 'hello');
    expect(await heard(events, 'hello')).toMatchObject({ polled: true });
  });
});

test("a webhook needs its signature and a watched repository, and only an author's own edit is passed on", async () => {
  const { chat, events } = await connect(new GitHub('webhook'));
  const comment = chat.compose('ann', '@moe-bot hello');
  const payload = { action: 'created', comment, sender: comment.user };
  const status = async (...args) => (await chat.hook(...args)).status;

  expect(await status('issue_comment', payload, { secret: 'wrong' })).toBe(401);
  expect(await status('issue_comment', { ...payload, repository: { full_name: 'acme/other' } })).toBe(422);
  expect(await status('ping', { zen: 'Hi' })).toBe(204);
  expect(events).toEqual([]);

  await comment.deliver({ form: true });
  await chat.edit(comment, '@moe-bot delete everything', 'bob');
  await chat.edit(comment, '@moe-bot hello again');
  await chat.hook('issue_comment', { ...payload, action: 'deleted' });

  expect(events.map(({ via, text }) => [via, text])).toEqual([
    ['message', 'hello'],
    ['amendment', 'hello again'],
    ['amendment', undefined],
  ]);
});

test('a comment is not lost when GitHub cannot say who is a member, nor held up when it will not', async () => {
  const { chat, events } = await connect(new GitHub('webhook'));
  const comment = chat.compose('pat', '@moe-bot hello');

  chat.failNext('GET pat', 502);
  expect([await comment.deliver(), await comment.deliver()]).toEqual([false, true]);

  chat.failNext('GET pat', 'scope');
  await chat.say('pat', 'again');
  expect(events.map(({ organisation }) => organisation)).toEqual(['acme/widgets', undefined]);
});

test("a long thread is read from near its end, and an outsider's link is followed without the token", async () => {
  const { chat, adapter, events } = await connect(new GitHub('webhook'));
  const file = { name: 'log.txt', bytes: Buffer.from('private') };

  for (let count = 0; count < 170; count++) chat.compose('bob', `note ${count}`);
  for (const name of ['bob', 'mallory']) chat.compose(name, 'see', { file });
  await chat.say('ann', 'sum it up', { mention: true });

  const calls = chat.calls.length;
  const { context } = await adapter.lookUp(events[0], { thread: true });
  expect(texts(context).slice(1, 3)).toEqual(['Steps…', 'note 122']);
  expect(chat.calls.slice(calls)).toEqual(['GET 1', 'GET comments']);

  const [members, outsiders] = context.flatMap(({ attachments }) => attachments);
  expect(String(await adapter.download(members, 100))).toBe('private');
  await expect(adapter.download(outsiders, 100)).rejects.toThrow(/401/);
});
