import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NO_PERMISSIONS } from '../../src/contracts/expert.ts';
import { callTool, Toolbox } from '../../src/tools/toolbox.ts';
import { folder } from '../support/gateway.js';

function setUp(files = {}) {
  const root = folder({ 'work/a.txt': 'one two two', 'work-other/secret.txt': 'SECRET', ...files });
  const caller = {
    workspace: join(root, 'work'),
    pack: join(root, 'work'),
    language: 'en',
    signal: new AbortController().signal,
  };
  const call = (tool, input) =>
    callTool(new Toolbox().granted(NO_PERMISSIONS), { id: '1', tool, input }, caller);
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
    for (const tool of ['read_file', 'read_skill', 'write_file', 'edit_file', 'list_files']) {
      const result = await call(tool, { path, content: 'x', old: 'SECRET', new: 'x' });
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
    'work/gbk.txt': Buffer.from([0xc4, 0xe3, 0xba, 0xc3]),
  });

  expect((await call('read_file', { path: 'long.txt' })).text).toMatch(/read on with offset 20000\]$/);
  expect((await call('read_file', { path: 'long.txt', offset: 20_000 })).text).toBe('END');
  expect((await call('read_file', { path: 'gbk.txt' })).text).toBe('你好');
});
