import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Folder } from '../../src/workspaces/folder.ts';
import { folder, gatewayOn, write } from '../support/gateway.js';
import { workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';

test('a plain folder is worked in by one task at a time, and the other says what it waits for', async () => {
  const { packs, letGo, starts } = workshop();
  const path = folder({ 'diary.txt': 'earlier\n' });
  const chat = new Slack();
  await gatewayOn(chat, { packs, config: { repos: { notes: { path, experts: ['diary'] } } } });

  await chat.say('ann', '/ask diary first');
  await expect.poll(starts).toEqual(['first']);
  await chat.say('bob', '/ask diary second');
  await chat.post(/waiting for #1, which is working in the same folder/);
  expect(starts()).toEqual(['first']);

  letGo();
  await chat.post(/Entries: earlier \+ first \+ second/);
  expect(readFileSync(join(path, 'diary.txt'), 'utf8')).toBe('earlier\nfirst\nsecond\n');
});

test('undo in a shared folder leaves what was written after the run', async () => {
  const path = folder({ 'a.txt': 'old' });
  const workspace = new Folder({ kind: 'shared', path }, { home: folder(), request: 1 });
  await workspace.remember();

  write(path, { 'a.txt': 'new', 'sub/b.txt': 'new' });
  expect(await workspace.undo(Date.now() - 60_000)).toEqual({ restored: [], left: ['a.txt', 'sub/b.txt'] });
  expect(await workspace.undo(Date.now())).toEqual({ restored: ['a.txt', 'sub/b.txt'], left: [] });
  expect(await workspace.changes()).toEqual([]);
});
