import { expect, test } from 'vitest';
import { connect } from '../support/adapter.js';
import { Feishu } from '../support/feishu.js';
import { CARD_STUB } from '../support/feishu-history.js';

const ALL = { quote: true, thread: true };
const plain = (content) => ({ tag: 'plain_text', content });

async function read(act) {
  const { chat, adapter, events } = await connect(new Feishu());
  await act(chat);
  return { chat, adapter, raw: events.at(-1), event: await adapter.lookUp(events.at(-1), ALL) };
}

test('a post under a locale keeps its styles, Markdown and files, and names its video', async () => {
  const content = {
    en_us: {
      content: [
        [
          { tag: 'text', text: 'very ', style: ['bold'] },
          { tag: 'text', text: 'old', style: ['lineThrough'] },
        ],
        [{ tag: 'md', text: '- `one`' }],
        [
          { tag: 'media', file_key: 'v' },
          { tag: 'img', image_key: 'a' },
          { tag: 'img', image_key: 'b' },
        ],
      ],
    },
    files: [
      { file_key: 'f', file_name: '甲.csv' },
      { file_key: 'g', file_name: '乙.csv' },
    ],
  };
  const { raw } = await read((chat) => chat.say('ann', '', { type: 'post', content }));

  expect(raw.text).toBe('**very** ~~old~~\n- `one`\n[a video, which cannot be read]');
  expect(raw.attachments.map(({ name }) => name)).toEqual(['image.png', 'image-2.png', '甲.csv', '乙.csv']);
});

test('other kinds are unreadable, and an event of no known shape is logged', async () => {
  const { chat, events, warnings } = await connect(new Feishu());
  for (const type of ['audio', 'media', 'sticker', 'location'])
    await chat.say('ann', '', { type, content: {} });
  await chat.emit('im.message.receive_v1', { message: {} });

  expect(events.map(({ unreadable }) => unreadable)).toEqual(['audio', 'video', 'sticker', 'other']);
  expect(warnings).toEqual([expect.stringContaining('could not be read')]);
});

test.each([
  [
    '1.0',
    {
      header: { title: plain('Alert') },
      elements: [
        { tag: 'div', text: plain('Disk'), fields: [{ text: { tag: 'lark_md', content: '**91%**' } }] },
        { tag: 'action', actions: [{ tag: 'button', text: plain('Mute'), value: { secret: 'x' } }] },
      ],
    },
    'Alert\nDisk\n**91%**\n[Mute]',
  ],
  [
    '2.0',
    {
      schema: '2.0',
      body: {
        elements: [
          {
            tag: 'column_set',
            columns: [{ tag: 'column', elements: [{ tag: 'markdown', content: 'Disks' }] }],
          },
          { tag: 'table', columns: [{ name: 'u', display_name: 'Used' }], rows: [{ u: 91 }] },
        ],
      },
    },
    'Disks\n\n| Used |\n| --- |\n| 91 |',
  ],
])('a %s card that arrives as a stub is fetched', async (_, original, text) => {
  const { raw, event } = await read((chat) =>
    chat.say('ann', '', { type: 'interactive', content: CARD_STUB, original }),
  );

  expect([raw.text, raw.unreadable, raw.context]).toEqual(['', undefined, undefined]);
  expect(event.context).toMatchObject([{ from: 'forward', text }]);
});

test('a card whose words are in its event costs no call', async () => {
  const line = [
    { tag: 'text', text: 'See ' },
    { tag: 'a', text: 'logs', href: 'https://example.org' },
  ];
  const content = { title: 'Alert', elements: [line] };
  const { chat, event } = await read((chat) => chat.say('ann', '', { type: 'interactive', content }));

  expect(event.context).toMatchObject([{ text: 'Alert\nSee [logs](https://example.org)' }]);
  expect(chat.calls).not.toContain('get');
});

test('a file in a bundle is said to be out of reach, and a refused bundle to be missing', async () => {
  const file = { name: '合同.pdf', bytes: 'x' };
  const { chat, adapter, raw, event } = await read((chat) => chat.forward('ann', [['bob', '', { file }]]));
  expect(event.context).toMatchObject([
    { text: expect.stringMatching(/合同.pdf.*cannot be downloaded/), attachments: [] },
  ]);

  chat.failNext('get', 230027);
  expect((await adapter.lookUp(raw, ALL)).unfetched).toEqual(['forward']);
});

test('a quote comes once, with its names and its image, unless it was recalled', async () => {
  const { chat, adapter, raw, event } = await read((chat) => {
    const quote = chat.compose('bob', 'see', { in: 'team', others: ['cat'], image: { bytes: 'png' } });
    return chat.say('ann', 'what is it?', { quote, mention: true });
  });
  expect(event.context).toMatchObject([{ from: 'quote', sender: 'bob', text: '@cat see' }]);
  expect(String(await adapter.download(event.context[0].attachments[0], 10))).toBe('png');
  expect(chat.calls.filter((name) => name === 'get')).toHaveLength(2);

  await chat.remove({ id: raw.quotes, chat: raw.address.chat });
  expect(await adapter.lookUp(raw, ALL)).toMatchObject({ context: undefined, unfetched: ['quote'] });
});

test("a quote of the bot's own card gives its words", async () => {
  const { chat, adapter, events } = await connect(new Feishu());
  await chat.say('ann', 'report');
  await adapter.send(
    events[0].address,
    { kind: 'message', message: { text: 'Fine', footer: 'ok' } },
    { key: 'k' },
  );
  await chat.say('ann', 'sure?', { quote: chat.posts[0] });

  const { context } = await adapter.lookUp(events[1], { quote: true, thread: false });
  expect(context).toMatchObject([{ from: 'quote', sender: 'bot', text: 'Fine\nok' }]);
});
