import { expect, test } from 'vitest';
import { connect } from '../support/adapter.js';
import { Slack } from '../support/slack.js';

const ALL = { quote: true, thread: true };
const text = (text, style) => ({ type: 'text', text, style });
const section = (...elements) => ({ type: 'rich_text_section', elements });
const rich = (...elements) => ({ type: 'rich_text', elements });

test('rich text and a pasted table become Markdown', async () => {
  const { chat, events } = await connect(new Slack());
  const blocks = [
    rich(
      section(
        text('Fix ', { bold: true }),
        text('a<b', { code: true }),
        text(' in '),
        { type: 'link', url: 'https://example.org', text: 'this', style: { italic: true } },
        { type: 'emoji', name: 'pray' },
        text('\n'),
      ),
      { type: 'rich_text_list', style: 'ordered', elements: [section(text('one')), section(text('two'))] },
      { type: 'rich_text_list', style: 'bullet', indent: 1, elements: [section(text('inner'))] },
      { type: 'rich_text_quote', elements: [text('said\nso')] },
      { type: 'rich_text_preformatted', elements: [text('```\nls')] },
    ),
  ];
  const rows = [
    [{ type: 'raw_text', text: 'a|b' }, rich(section(text('c')))],
    [null, { type: 'raw_text', text: '2' }],
  ];
  await chat.say('ann', 'fallback', {
    fields: { blocks, attachments: [{ blocks: [{ type: 'table', rows }] }] },
  });

  expect(events[0].text.split('\n\n')).toEqual([
    '**Fix** `a<b` in *[this](https://example.org)*:pray:',
    '1. one\n2. two\n    - inner',
    '> said\n> so',
    '````\n```\nls\n````',
    '| a\\|b | c |\n| --- | --- |\n|  | 2 |',
  ]);
});

test('either event of a mention addresses the bot, under one id, and so does a broadcast', async () => {
  const { chat, events } = await connect(new Slack());
  const root = chat.compose('bob', 'root', { in: 'team' });
  const request = await chat.say('ann', 'hi', {
    replyTo: root,
    mention: true,
    fields: { subtype: 'thread_broadcast' },
  });

  const event = { id: `${root.chat}:${request.id}`, addressed: true, address: { thread: root.id } };
  expect(events).toMatchObject([event, event]);
});

test("a link's preview is not content, and a shared message's mention calls nobody", async () => {
  const { chat, events } = await connect(new Slack());
  const attachments = [
    { from_url: 'https://example.org', title: 'Preview', text: 'Buy now' },
    {
      is_share: true,
      from_url: 'https://example.org/p1',
      author_name: 'bob',
      text: `ask <@${chat.bot}> now`,
    },
  ];
  await chat.say('ann', 'look', { in: 'team', fields: { attachments } });

  expect(events).toMatchObject([
    { text: 'look', addressed: false, context: [{ from: 'forward', sender: 'bob', text: 'ask bot now' }] },
  ]);
});

test("another bot's alert is read as the root of a thread", async () => {
  const { chat, adapter, events } = await connect(new Slack());
  const attachments = [{ title: 'Disk full', fields: [{ title: 'Host', value: 'db1' }] }];
  const root = chat.compose('x', '', { in: 'team', bot: true, fields: { username: 'Monitor', attachments } });
  await chat.say('ann', 'why?', { replyTo: root });

  expect((await adapter.lookUp(events[0], ALL)).context).toMatchObject([
    { sender: 'Monitor', text: 'Disk full\nHost: db1' },
  ]);
});

test('a file that comes as an id is looked up', async () => {
  const { chat, adapter, events } = await connect(new Slack());
  const message = chat.compose('ann', '', { file: { name: '报告.pdf', bytes: 'pdf' } });
  message.event.files = [{ id: message.event.files[0].id, file_access: 'check_file_info' }];
  await message.deliver();

  expect((await adapter.lookUp(events[0], ALL)).attachments).toMatchObject([{ name: '报告.pdf' }]);
  expect(String(await adapter.download(events[0].attachments[0], 10))).toBe('pdf');
});

test("only a person's change of words is an amendment", async () => {
  const { chat, events } = await connect(new Slack());
  const message = chat.compose('ann', 'see example.org', { in: 'team', mention: true });
  const robot = chat.compose('otherbot', 'working', { in: 'team', bot: true });
  const own = chat.compose('x', 'working', { in: 'team', fields: { user: chat.bot } });

  for (const { event } of [message, own]) {
    const unfurled = { ...event, attachments: [{ from_url: 'https://example.org', text: 'Preview' }] };
    const change = { subtype: 'message_changed', message: unfurled, previous_message: event };
    await chat.emit({ type: 'message', channel: message.chat, ...change });
  }
  for (const each of [robot, own]) {
    await chat.edit(each, 'done');
    await chat.remove(each);
  }
  await chat.edit(message, 'see example.com');
  await chat.emit({ ...message.event, type: 'app_mention' });

  expect(events).toEqual([
    { via: 'amendment', platform: 'slack', chat: message.chat, message: message.id, text: 'see example.com' },
  ]);
});
