import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { NO_PERMISSIONS } from '../../src/contracts/expert.ts';
import { Denied } from '../../src/contracts/tool.ts';
import { fileTools } from '../../src/tools/files.ts';
import { Folders, grantedFolders } from '../../src/tools/folders.ts';
import { queryTableTool } from '../../src/tools/table/tool.ts';
import { calling } from '../support/calls.js';
import { folder } from '../support/gateway.js';

/** A user's home folder, with the gateway's inside it. */
function setUp(permissions) {
  const user = folder({
    '.skillmoe/.env': 'SECRET',
    '.skillmoe/tasks/1/own.txt': 'mine',
    '.skillmoe/tasks/2/other.txt': 'SECRET',
    '.skillmoe/packs/it/SKILL.md': 'skill',
    '.ssh/key': 'SECRET',
    'blog/post.md': 'Hello',
    'blog-drafts/draft.md': 'Draft',
  });
  vi.stubEnv('HOME', user);
  onTestFinished(() => void vi.unstubAllEnvs());

  const at = (path) => join(user, path);
  const granted = { ...NO_PERMISSIONS, ...permissions };
  const tools = [
    ...fileTools(granted, at('.skillmoe')),
    queryTableTool(new Folders(granted, at('.skillmoe'))),
  ];
  return { at, ...calling(tools, { workspace: at('.skillmoe/tasks/1'), pack: at('.skillmoe/packs/it') }) };
}

const ANY = { content: 'x', old: 'SECRET', new: 'x', pattern: 'SECRET' };

test('a table in a granted folder can be queried, and no other', async () => {
  const { at, call, thrown } = setUp({ read: ['~/blog'] });
  for (const path of ['blog/visits.csv', 'blog-drafts/visits.csv'])
    writeFileSync(at(path), 'day,n\nMon,2\nTue,5');

  const sql = 'SELECT sum(n) AS total FROM visits';
  expect((await call('query_table', { files: ['~/blog/visits.csv'], sql })).text).toMatch(/^total\n7/);
  expect(await thrown('query_table', { files: ['~/blog-drafts/visits.csv'], sql })).toBeInstanceOf(Denied);
  expect((await call('query_table', { files: ['~/.skillmoe/.env'] })).text).toContain('no grant can open it');
});

test('a read grant opens its folder for reading, and the rest can be asked for', async () => {
  const { at, call, thrown, named, caller } = setUp({ read: ['~/blog'] });

  expect((await call('read_file', { path: '~/blog/post.md' })).text).toBe('Hello');
  expect((await call('list_files', { path: at('blog') })).text).toBe('post.md');

  const denied = await thrown('read_file', { path: '~/blog-drafts/draft.md' });
  expect(denied).toBeInstanceOf(Denied);
  expect(denied.need).toEqual({ permission: 'read', value: at('blog-drafts') });

  const write = { path: '~/blog/new.md', content: 'x' };
  const need = { permission: 'write', value: at('blog') };
  expect(await thrown('write_file', write)).toMatchObject({ need });
  await expect(named('write_file').effectOf(write, caller)).rejects.toMatchObject({ need });
});

test('a write outside the workspace says so, names its real place, and is read back', async () => {
  const { at, call, named, caller } = setUp({ write: ['~/blog'] });
  const [writer, editor] = [named('write_file'), named('edit_file')];
  symlinkSync(at('blog'), at('alias'));

  const write = { path: '~/alias/new/a.md', content: 'one' };
  expect(await writer.effectOf({ ...write, path: at('.skillmoe/tasks/1/a.md') }, caller)).toBe('workspace');
  expect(await writer.effectOf(write, caller)).toBe('outside');
  expect(await writer.action(write, caller)).toEqual({ line: `write ${at('blog/new/a.md')}`, detail: 'one' });
  await expect(writer.readBack(write, caller)).rejects.toThrow('no file');

  await call('write_file', write);
  expect(await writer.readBack(write, caller)).toContain('3 bytes');

  const edit = { path: write.path, old: 'one', new: 'two' };
  expect(await editor.effectOf(edit, caller)).toBe('outside');
  expect(await editor.action(edit, caller)).toEqual({
    line: `edit ${at('blog/new/a.md')}`,
    detail: '- one\n+ two',
  });
  await expect(editor.readBack(edit, caller)).rejects.toThrow('does not show');

  await call('edit_file', edit);
  expect(await editor.readBack(edit, caller)).toContain('shows the edit');
  expect(readFileSync(at('blog/new/a.md'), 'utf8')).toBe('two');
  await expect(writer.readBack(write, caller)).rejects.toThrow('does not hold');
});

test('an adviser reads its write folders, and changes nothing in them', async () => {
  const { call, thrown } = setUp({ write: ['~/blog'], adviceOnly: true });
  const error = await thrown('write_file', { path: '~/blog/post.md', content: 'x' });

  expect(error).not.toBeInstanceOf(Denied);
  expect(error.message).toContain('advice only');
  expect((await call('read_file', { path: '~/blog/post.md' })).text).toBe('Hello');
});

test("a grant of ~ opens neither the gateway's home nor credentials, by a link either", async () => {
  const { at, call, thrown } = setUp({ write: ['~', '~/.skillmoe/tasks'] });
  symlinkSync(at('.skillmoe'), at('blog/link'));

  for (const path of [
    '~/.skillmoe/.env',
    '~/.skillmoe/tasks/2/other.txt',
    '~/blog/link/.env',
    '~/.ssh/key',
  ]) {
    for (const tool of ['read_file', 'write_file', 'edit_file', 'list_files', 'search_files']) {
      const error = await thrown(tool, { path, ...ANY });

      expect(error, `${tool} ${path}`).not.toBeInstanceOf(Denied);
      expect(error.message).toContain('outside the workspace');
    }
  }

  expect((await call('list_files', { path: '~' })).text).toBe('blog-drafts/draft.md\nblog/post.md');
  expect((await call('search_files', { path: '~', ...ANY })).text).toBe('No matches. Files searched: 2.');
  expect((await call('read_file', { path: '~/.skillmoe/tasks/1/own.txt' })).text).toBe('mine');
  expect((await call('read_file', { path: '~/.skillmoe/packs/it/SKILL.md' })).text).toBe('skill');
  expect((await call('write_file', { path: '~/.skillmoe/packs/it/SKILL.md', ...ANY })).ok).toBe(false);
});

test('credentials open to a grant that names them', async () => {
  const { call } = setUp({ read: ['~/.ssh'] });
  expect((await call('list_files', { path: '~/.ssh' })).text).toBe('key');
});

test("the root and the kernel's folders cannot be granted", () => {
  const [home, other] = [folder(), folder()];
  expect(grantedFolders(['/', '/proc', '/dev', '/sys', home, other, `${other}/gone`], home)).toEqual([other]);
});

test('no admin is asked about an escape, a link, credentials or a whole home folder', async () => {
  const { at, thrown } = setUp({ read: ['~/blog'] });
  symlinkSync(at('blog-drafts'), at('.skillmoe/tasks/1/link'));
  symlinkSync(at('blog-drafts'), at('blog/link'));
  writeFileSync(at('loose.txt'), 'x');

  for (const path of [
    '../../../blog/post.md',
    'link/draft.md',
    '~/.skillmoe/tasks/1/link/draft.md',
    '~/blog/link/draft.md',
    '~/.ssh/key',
    '~/loose.txt',
    '~/missing/a.txt',
  ]) {
    const error = await thrown('read_file', { path });

    expect(error, path).not.toBeInstanceOf(Denied);
    expect(error.message).toContain('outside the workspace');
  }
});
