import { expect, test } from 'vitest';
import { connect } from '../support/adapter.js';
import { Feishu } from '../support/feishu.js';
import { gatewayOn, Installation, open } from '../support/gateway.js';
import { Slack } from '../support/slack.js';

async function asked(options) {
  const { chat, adapter, events } = await connect(new Feishu());
  const request = await chat.say('ann', 'hello', options);
  let keys = 0;
  const send = (message, event = events.at(-1)) =>
    adapter.send(event.address, { kind: 'message', message }, { key: `k${keys++}` });
  return { chat, request, send, events };
}

test('the webhook answers its challenge, and refuses what is not from Feishu with the cause', async () => {
  const chat = new Feishu('webhook');
  const gateway = await gatewayOn(chat);
  const event = {
    schema: '2.0',
    header: { event_type: 'im.message.receive_v1', token: 'placeholder' },
    event: chat.compose('ann', '/help').event,
  };
  const answer = async (request) => [(await request).status, await (await request).text()].join(' ');
  const post = (body) => fetch(`${gateway.url}/feishu/events`, { method: 'POST', body });

  expect(
    await answer(chat.request({ type: 'url_verification', challenge: 'c1', token: 'placeholder' })),
  ).toBe('200 {"challenge":"c1"}');
  expect(await answer(chat.request({ type: 'url_verification', challenge: 'c1', token: 'x' }))).toMatch(
    /^401.*verificationToken/,
  );
  expect(await answer(chat.request(event, { signWith: 'another' }))).toMatch(/^401.*signature is wrong/);
  expect(await answer(chat.request(event, { key: 'another' }))).toMatch(/^401.*encryptKey/);
  expect(await answer(chat.request(event, { time: 1_000_000_000 }))).toMatch(/^401.*too old/);
  expect(await answer(post(JSON.stringify(event)))).toMatch(/^401.*not encrypted/);
  expect(await answer(post('x'.repeat(2 ** 21)))).toMatch(/^413/);

  await chat.say('ann', '/tasks');
  await chat.post(/no tasks/);
  expect(chat.posts).toHaveLength(1);
});

test('a wrong secret is named, is never logged, and leaves Slack working', async () => {
  const [feishu, slack] = [await open(new Feishu()), await open(new Slack())];
  const wrong = { ...feishu.config.feishu, appSecret: 'not-the-real-secret' };
  const gateway = await new Installation({
    feishu: wrong,
    ...slack.config,
    access: { policy: 'open' },
  }).start({ ready: false });

  await slack.say('ann', '/tasks');
  await slack.post(/no tasks/);

  await expect.poll(() => gateway.output).toContain('Check feishu.appId and feishu.appSecret');
  const ready = await fetch(`${gateway.url}/readyz`);
  expect(ready.status).toBe(503);
  expect(await ready.json()).toMatchObject({
    platforms: { feishu: { connected: false }, slack: { connected: true } },
  });
  expect((await fetch(`${gateway.url}/healthz`)).status).toBe(200);
  expect(gateway.output).not.toContain('not-the-real-secret');
});

test('a task opens a topic, a plain answer does not, and a quote is answered where it was written', async () => {
  const { chat, send, request } = await asked({ in: 'team', mention: true });
  await send({ text: 'plain' });
  await send({ text: 'task', threaded: true });
  await chat.say('ann', 'about that', { quote: chat.posts[0], mention: true });
  await send({ text: 'quoted task', threaded: true });

  expect(chat.posts.map(({ inTopic }) => inTopic)).toEqual([false, true, false]);
  expect(chat.posts[0]).toMatchObject({ replyTo: request.id, format: 'text' });
});

test('a refused format falls back to the next, keeping the footer and the commands', async () => {
  const { chat, send } = await asked();
  const message = { text: '**Done**', footer: 'verified', buttons: [{ label: 'Stop', command: '/stop 1' }] };

  for (const refusals of [0, 1, 2, 3]) {
    chat.failNext('send', 230099, refusals);
    await send(message);
  }
  expect(chat.posts.map(({ format }) => format)).toEqual(['interactive', 'post', 'text', 'file']);
  expect(chat.posts[2].text).toMatch(/^Done\n─+\nverified\nStop: \/stop 1$/);
});

test('an answer to a recalled message goes to its chat, with a fresh token if need be', async () => {
  const { chat, send, request } = await asked();
  request.recalled = true;
  chat.token = 't-dummy-2';

  await send({ text: 'Still here' });
  expect(chat.posts).toMatchObject([{ chat: chat.dm('ann'), replyTo: undefined }]);
});

test('a post keeps its links, code, names and images', async () => {
  const { chat, events } = await connect(new Feishu());
  const content = {
    title: '构建失败',
    content: [
      [
        { tag: 'at', user_id: '@_user_1' },
        { tag: 'text', text: ' 问问 ' },
        { tag: 'at', user_id: '@_user_2' },
      ],
      [
        { tag: 'a', text: '日志', href: 'https://example.org/log' },
        { tag: 'img', image_key: 'img_1' },
      ],
      [{ tag: 'code_block', language: 'BASH', text: 'hugo --quiet\n' }],
    ],
  };
  await chat.say('ann', '', { in: 'team', mention: true, others: ['bob'], type: 'post', content });

  expect(events[0]).toMatchObject({
    text: '构建失败\n问问 @bob\n[日志](https://example.org/log)\n```bash\nhugo --quiet\n```',
    addressed: true,
    mentions: ['ou_bob'],
    attachments: [{ name: 'image.png' }],
  });
});
