import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { toString as textOf } from 'mdast-util-to-string';
import { expect, test } from 'vitest';
import { ROOT } from '../support/gateway.js';

const READMES = ['README.md', 'README.zh-CN.md'];
const MANUAL = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const SOURCE_PATH =
  /(?<![\w./~-])(?:src|adapters|console|experts|cases|config|bin|scripts|demo|test|bench|docs|\.ci)\/[\w./-]*/g;

const flat = (node) => [node, ...(node.children ?? []).flatMap(flat)];
const nodesOf = (page, ...types) =>
  flat(fromMarkdown(readFileSync(join(ROOT, page)))).filter(({ type }) => types.includes(type));

/** As GitHub makes them. */
const anchorsOf = (page) =>
  nodesOf(page, 'heading').map((heading) =>
    textOf(heading)
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  nodesOf(page, 'link', 'image', 'definition')
    .filter(({ url }) => !/^[a-z]+:/.test(url))
    .map(({ url }) => {
      const [path, anchor] = decodeURI(url).split('#');
      return { url, anchor, file: path ? join(dirname(page), path) : page };
    });

test.each([...READMES, ...MANUAL])('every link and source path in %s leads somewhere', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(join(ROOT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  const missing = nodesOf(page, 'inlineCode', 'code')
    .flatMap(({ value }) => value.match(SOURCE_PATH) ?? [])
    .filter((path) => !existsSync(join(ROOT, path)));

  expect([...broken.map(({ url }) => url), ...missing]).toEqual([]);
});

test.each(READMES)('%s leads to the other language and to every page', (page) => {
  const others = [...READMES, ...MANUAL].filter((other) => other !== page);
  expect(linksOf(page).map(({ file }) => file)).toEqual(expect.arrayContaining(others));
});

test('the map of the files has every room, with just the folders that it has', () => {
  const lines = readFileSync(join(ROOT, 'docs/architecture.md'), 'utf8').split('\n');

  for (const room of ['adapters/', ...readdirSync(join(ROOT, 'src')).map((name) => `src/${name}`)]) {
    const row = lines.find((line) => line.startsWith(`| \`${room}\``));
    const named = row?.slice(row.indexOf(' | ')).match(/(?<=`)[\w/]+(?=\/`)/g) ?? [];
    const folders = readdirSync(join(ROOT, room), { recursive: true }).filter((path) =>
      statSync(join(ROOT, room, path)).isDirectory(),
    );

    expect(row, room).toBeDefined();
    expect(named.toSorted(), room).toEqual(folders.toSorted());
  }
});
