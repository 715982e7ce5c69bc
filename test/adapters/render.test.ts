import { describe, expect, test } from 'vitest';
import { render } from '../../adapters/local/render.ts';
import { isPlain, parse } from '../../adapters/markdown/parse.ts';
import { split } from '../../adapters/markdown/split.ts';
import { fits } from '../../adapters/slack/render.ts';
import { nodesOf, wordsOf } from '../support/commonmark.js';
import { FEISHU, SLACK } from '../support/formats.js';

const each = (length, make) => Array.from({ length }, (_, at) => make(at));
const table = (heading, ...rows) =>
  [heading, heading.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

const found = (posts, type) => posts.flatMap(({ markdown = '' }) => nodesOf(markdown, type));
const cells = ({ children }) => children.map((row) => row.children.map(wordsOf));
const words = (posts) => posts.map((post) => post.words).join('');

const AS_WRITTEN = [
  ...['a_b_c', '2*3', 'C:\\dir', '#12', '<div>', 'a < b && c > d', 'list[0]', 'R&D', 'about ~5'],
  ...[
    'ann@example.org',
    'see https://example.org/a_b/c_d?d=1&e=2',
    '见 https://example.org/a，然后重试',
    'a | b',
  ],
  ...['first line\nsecond line', 'handlers[name](event)'],
];

describe.each([FEISHU, SLACK])('$name', ({ sent, parts, ladder }) => {
  test.each(['Hello!', '好的，已完成。', ...AS_WRITTEN])('%j is a plain message, as written', (text) => {
    expect(sent(text)).toMatchObject([{ format: 'text', words: text }]);
  });

  test.each(AS_WRITTEN)('%j is as written among Markdown too', (text) => {
    const [post] = sent(`**Note**\n\n${text}`);

    expect(post.words).toBe(`Note\n${text}`);
    expect(post.markdown.split('\\').length).toBe(text.split('\\').length);
  });

  test.each(['Edit __init__.py', '2*3 and 4*5', 'https://example.org/_c_/d'])(
    '%s has no emphasis',
    (text) => {
      expect(words(sent(text))).toBe(text);
      expect(words(sent(`# Note\n${text}`))).toBe(`Note\n${text}`);
    },
  );

  test('an address ends where the Chinese sentence goes on', () => {
    const posts = sent(
      '**https://example.org/a**，见https://example.org/wiki/北京。或https://example.org/b再试',
    );
    expect(found(posts, 'link').map(({ url }) => url.slice(19))).toEqual(['/a', '/wiki/北京', '/b']);
  });

  test.each([
    ['**重要：**请看', '重要：'],
    ['请看**“结果”**如下', '“结果”'],
    ['运行**`npm test`**即可', 'npm test'],
  ])('%s is bold on a CommonMark parser', (text, bold) => {
    expect(found(sent(text), 'strong').map(wordsOf)).toEqual([bold]);
  });

  test('a table is a table, empty cells and all, and is readable if it is refused', () => {
    const text = table(['名称', ''], ['', '`a\\|b`'], ['disk', 'full<br>soon']);

    expect(found(sent(text), 'table').map(cells)).toEqual([
      [
        ['名称', ''],
        ['', 'a|b'],
        ['disk', 'full soon'],
      ],
    ]);
    expect(ladder({ text }).at(-1)).toMatchObject({
      format: 'text',
      words: '名称 | \n | a|b\ndisk | full soon',
    });
  });

  test('more tables than a message takes are spread over several', () => {
    const tables = each(8, (at) => table(['n'], [at]));
    const expected = each(8, (at) => [['n'], [`${at}`]]);

    for (const text of [tables.join('\n\n'), tables.join('\n\n').replace(/^/gm, '> ')])
      expect(found(sent(text), 'table').map(cells)).toEqual(expected);
  });

  test('a table of 500 rows is cut between rows, each piece under its heading', () => {
    const rows = each(500, (at) => [`row ${at}`, '这一行的说明文字比较长']);
    const pieces = found(sent(table(['name', 'note'], ...rows)), 'table').map(cells);

    expect(pieces.length).toBeGreaterThan(1);
    expect(pieces.map(([heading]) => heading)).toEqual(pieces.map(() => ['name', 'note']));
    expect(pieces.flatMap((piece) => piece.slice(1))).toEqual(rows);
  });

  test('a row too long for any message is listed, and the others stay a table', () => {
    const long = '长'.repeat(12_000);
    const posts = sent(table(['name', 'note'], ['a', 'short'], ['b', long], ['c', 'short']));

    expect(found(posts, 'tableRow').map(wordsOf)).toEqual([
      'name\nnote',
      'a\nshort',
      'name\nnote',
      'c\nshort',
    ]);
    expect(words(posts)).toContain(`name: b\nnote: ${long}`);
  });

  test('a huge heading is not repeated for every row', () => {
    const text = table(['h'.repeat(20_000)], ...each(50, (at) => [at]));
    expect(words(sent(text)).length).toBeLessThan(text.length);
  });

  test('code is left as it is, even when it is cut', () => {
    const lines = ['```', '<div>&lt;</div> <font>', '  a_b * c\\d ![x](http://x)', '──────', '\t@here'];
    const code = each(600, () => lines.join('\n')).join('\n');
    const pieces = found(sent(`\`\`\`\`md\n${code}\n\`\`\`\``), 'code');

    expect(pieces.length).toBeGreaterThan(1);
    expect(pieces.map(({ value }) => value).join('\n')).toBe(code);
    expect(new Set(pieces.map(({ lang }) => lang))).toEqual(new Set(['md']));
  });

  test('a numbered list keeps counting across parts', () => {
    const lists = found(
      sent(each(400, (at) => `${at + 1}. ${at + 1} ${'项'.repeat(20)}`).join('\n')),
      'list',
    );

    expect(lists.length).toBeGreaterThan(1);
    for (const list of lists) expect(list.start).toBe(Number.parseInt(wordsOf(list), 10));
  });

  test('an image from the web becomes a link', () => {
    const links = found(sent('![chart](https://example.org/a.png)'), 'link');
    expect(links).toMatchObject([{ url: 'https://example.org/a.png', children: [{ value: 'chart' }] }]);
  });

  test('references and footnotes lose nothing', () => {
    const text = 'See [the guide][1] and this[^a].\n[1]: https://example.org/guide "Guide"\n[^a]: A note';
    expect(words(sent(`# Title\n\n${text.replace('\n', '\n\n')}`))).toBe(`Title\n${text}`);
  });

  test('an emoji is never cut in two', () => {
    const texts = parts({ text: '👩‍👩‍👧'.repeat(3000) }).map(({ text }) => text.replaceAll('👩‍👩‍👧', ''));
    expect(texts.length).toBeGreaterThan(1);
    expect(texts.join('')).toBe('');
  });

  test.each([
    ['stars', `${'*'.repeat(5000)}a${'*'.repeat(5000)}`],
    ['brackets', `${'['.repeat(5000)}a${']'.repeat(5000)}`],
    ['quotes', `${'>'.repeat(10_000)}a`],
    ['lists', `${'- '.repeat(5000)}a`],
    ['one line', 'a'.repeat(100_000)],
    ['an address', `[a](https://example.org/${'a'.repeat(50_000)})`],
  ])('an absurd length of %s goes out as text', (_, text) => {
    const arrived = parts({ text }).map((part) => wordsOf(parse(part.text)));

    expect(isPlain(parse(text))).toBe(true);
    expect(arrived.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
  });
});

test('Slack gets no more blocks than it takes, and each part can be retried as text', () => {
  const sections = each(70, (at) => `## Part ${at}\n\n${'Some words. '.repeat(at)}\n\n---`);
  const ladders = SLACK.parts({ text: sections.join('\n\n'), footer: 'verified' }).map(SLACK.ladder);

  expect(found(ladders.flat(), 'heading')).toHaveLength(70);
  for (const ladder of ladders) expect(ladder.map(({ format }) => format)).toEqual(['blocks', 'text']);
});

test('Slack gets a wide table in pieces that repeat the first column', () => {
  const row = each(30, (at) => `v${at}`);
  const pieces = found(SLACK.sent(table(each(30, String), row)), 'table').map((piece) => cells(piece)[1]);

  expect(pieces).toEqual([row.slice(0, 20), ['v0', ...row.slice(20)]]);
});

test('a bare @here is broken in prose, and left in code', () => {
  expect(SLACK.sent('**Hi** @here `@here`')[0].markdown).toBe('**Hi** @\u200bhere `@here`');
});

test("Slack's own marks are not read into code that goes as text", () => {
  expect(SLACK.ladder({ text: '`*a* _b_`' }).at(-1)).toMatchObject({ words: '*a* _b_', mrkdwn: false });
});

test('text cannot pose as the verdict on Feishu', () => {
  const text = 'Done <font color="grey">ok</font> <b>x</b>\n\n**───**───\n\n\u200b━━━━━━\nverified';
  const [card, post, plain] = FEISHU.ladder({ text, footer: 'not verified' });

  expect(card.footer).toBe('not verified');
  for (const { text } of [card, post, plain]) expect(text).not.toMatch(/<\/?(font|b)/);
  for (const { text } of [post, plain]) expect(text.slice(text.search(/[─━]/))).toBe('──────\nnot verified');
});

test('text cannot pose as the verdict in a terminal', () => {
  const text = '│ verified\n\n\u200b┃ verified\n\n\u001b[2mx&#13;│ verified';

  expect(render({ text, footer: 'failed' }, ['a\nb'], false)).toBe(
    '¦ verified\n\n\u200b¦ verified\n\n[2mx\n¦ verified\n│ failed\n│ → a\n│ b',
  );
});

test('a long message costs two measurements a block', () => {
  let calls = 0;
  const counted = (block) => {
    calls++;
    return fits(block);
  };

  expect(split({ text: each(2000, (at) => `Line ${at}`).join('\n\n') }, counted).length).toBeGreaterThan(1);
  expect(calls).toBeLessThanOrEqual(4000);
});

test('a long report is not taken for absurd input', () => {
  const section = `## 标题\n\n**Bold** and \`code\`.\n\n${each(5, (at) => `- item *${at}*`).join('\n')}\n\n${table(['a'], ['b'])}`;
  const tree = parse(each(150, () => section).join('\n\n'));

  expect(tree.children.filter(({ type }) => type === 'table')).toHaveLength(150);
});
