import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NO_PERMISSIONS } from '../../src/contracts/expert.ts';
import { fileTools } from '../../src/tools/files.ts';
import { apart } from '../../src/tools/parsing/apart.ts';
import { findMatches } from '../../src/tools/parsing/matches.ts';
import { calling } from '../support/calls.js';
import { docx, GBK_HELLO, pdf } from '../support/documents.js';
import { folder } from '../support/gateway.js';

function setUp(files = {}) {
  const root = folder({ 'work/a.txt': 'one two two', 'work-other/secret.txt': 'SECRET', ...files });
  const workspace = join(root, 'work');
  const { call } = calling(fileTools(NO_PERMISSIONS, folder()), { workspace, pack: workspace });
  return { root, call };
}

test('no path and no link leads out of the workspace', async () => {
  const { root, call } = setUp();
  const outside = join(root, 'work-other');
  symlinkSync(outside, join(root, 'work/folder'));
  symlinkSync(join(outside, 'secret.txt'), join(root, 'work/file'));
  symlinkSync(join(outside, 'new.txt'), join(root, 'work/dangling'));

  for (const path of [
    '../work-other/secret.txt',
    join(outside, 'secret.txt'),
    'folder/secret.txt',
    'folder/a/b.txt',
    'file',
    'dangling',
  ]) {
    for (const tool of ['read_file', 'read_skill', 'write_file', 'edit_file', 'list_files', 'search_files']) {
      const result = await call(tool, { path, content: 'x', old: 'SECRET', new: 'x', pattern: 'S' });
      expect(result, `${tool} ${path}`).toEqual({
        ok: false,
        text: expect.stringContaining('outside the workspace'),
      });
    }
  }
  expect(readdirSync(outside)).toEqual(['secret.txt']);
  expect((await call('list_files', {})).text).toBe('a.txt');
});

test('an edit replaces one passage, literally, or says why not', async () => {
  const { call } = setUp();

  expect((await call('edit_file', { path: 'a.txt', old: 'two', new: '2' })).text).toContain('occurs 2 times');
  expect((await call('edit_file', { path: 'a.txt', old: 'three', new: '3' })).text).toContain('not in a.txt');
  await call('edit_file', { path: 'a.txt', old: 'one', new: '$&' });
  expect((await call('read_file', { path: 'a.txt' })).text).toBe('$& two two');
});

test('a long file comes in pages, and GBK is read as text', async () => {
  const { call } = setUp({
    'work/long.txt': `${'x'.repeat(20_000)}END`,
    'work/gbk.txt': GBK_HELLO,
  });

  expect((await call('read_file', { path: 'long.txt' })).text).toMatch(/read on with offset 20000\]$/);
  expect((await call('read_file', { path: 'long.txt', offset: 20_000 })).text).toBe('END');
  expect((await call('read_file', { path: 'long.txt', offset: 30_000 })).text).toContain('past the end');
  expect((await call('read_file', { path: 'gbk.txt' })).text).toBe('你好');
});

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

test.each([
  ['CRLF and a BOM', '\uFEFFa\r\nb\r\nc\r\n', 'a\nb', 'x\ny\nz', '\uFEFFx\r\ny\r\nz\r\nc\r\n'],
  ['mixed line endings', 'a\r\nb\nc\n', 'b\nc', 'x\ny', 'a\r\nx\ny\n'],
  ['UTF-16', utf16('你好'), '你', '您', utf16('您好')],
  ['big-endian UTF-16', utf16('你好').swap16(), '你', '您', utf16('您好').swap16()],
  ['GBK', GBK_HELLO, '你', 'a中', Buffer.from('61d6d0bac3', 'hex')],
])('an edit keeps %s', async (_, before, old, fresh, after) => {
  const { root, call } = setUp({ 'work/f': before });

  expect(await call('edit_file', { path: 'f', old, new: fresh })).toEqual({ ok: true, text: 'Edited f.' });
  expect(readFileSync(join(root, 'work/f'))).toEqual(Buffer.from(after));
});

test('an edit that GBK cannot hold says that the file became UTF-8', async () => {
  const { root, call } = setUp({ 'work/f': GBK_HELLO });

  expect((await call('edit_file', { path: 'f', old: '你', new: '🙂' })).text).toContain('now UTF-8');
  expect(readFileSync(join(root, 'work/f'), 'utf8')).toBe('🙂好');
});

test('a document is never edited as text', async () => {
  const { root, call } = setUp({ 'work/a.pdf': pdf(['word']), 'work/a.docx': docx(['word']) });

  for (const path of ['a.pdf', 'a.docx']) {
    expect((await call('edit_file', { path, old: 'word', new: 'x' })).text).toContain('would corrupt');
  }
  expect(readFileSync(join(root, 'work/a.pdf'))).toEqual(pdf(['word']));
});

test('a search finds Chinese in any encoding, and names what it could not search', async () => {
  const { call } = setUp({
    'work/d/gbk.txt': GBK_HELLO,
    'work/d/e/wide.txt': utf16('first\r\n说你好'),
    'work/d/a.docx': docx(['你好']),
    'work/d/.git/x': '你好',
  });
  const lines = (await call('search_files', { pattern: '你好', path: 'd' })).text.split('\n');

  expect(lines).toEqual([
    'd/e/wide.txt:2: 说你好',
    'd/gbk.txt:1: 你好',
    expect.stringMatching(/Not searched.*d\/a\.docx/),
  ]);
  expect((await call('search_files', { pattern: 'ONE', path: 'a.txt' })).text).toBe('a.txt:1: one two two');
});

function searchOf(contents, wanted) {
  return { root: folder(contents), files: Object.keys(contents), regex: false, ignoreCase: true, ...wanted };
}

test.each([
  [{ pattern: 'a.c' }, ['a.md']],
  [{ pattern: 'a.c', regex: true }, ['a.md', 'src/b.ts', 'src/x/c.js']],
  [{ pattern: 'abc', ignoreCase: false }, ['src/b.ts']],
  [{ pattern: 'a', glob: '*.{ts,js}' }, ['src/b.ts', 'src/x/c.js']],
  [{ pattern: 'a', glob: 'src/*' }, ['src/b.ts']],
  [{ pattern: 'a', glob: './src/**/[b-c].?s' }, ['src/b.ts', 'src/x/c.js']],
])('a search for %j', (wanted, files) => {
  const { lines } = findMatches(searchOf({ 'a.md': 'a.c', 'src/b.ts': 'abc', 'src/x/c.js': 'ABC' }, wanted));
  expect(lines.map(({ file }) => file)).toEqual(files);
});

test('a search shows a bounded part of many long lines', () => {
  const line = `${'x'.repeat(900)}needle${'x'.repeat(900)}\n`;
  const { lines, more } = findMatches(searchOf({ f: line.repeat(150) }, { pattern: 'needle' }));

  expect([lines.length, more]).toEqual([100, true]);
  expect(lines[0].text).toMatch(/^…x{60}needlex{114}…$/);
});

test('a pattern that backtracks for ever is stopped, by the limit or by the run', async () => {
  const job = {
    name: 'search',
    input: searchOf({ f: `${'a'.repeat(60)}!` }, { pattern: '(a+)+$', regex: true }),
  };
  const stop = new AbortController();
  const stopped = [1, 2, 3].map(() => apart(job, stop.signal).catch((error) => error));
  const late = apart(job, new AbortController().signal, 0.4);

  stop.abort('stopped');
  expect(await Promise.all(stopped)).toEqual(['stopped', 'stopped', 'stopped']);
  await expect(late).rejects.toThrow('takes more than 0.4 seconds');
});
