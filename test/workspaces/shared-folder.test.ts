import { readdirSync, readFileSync, rmSync } from 'node:fs';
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

test('undo in a shared folder does not bring back what was deleted after the run', async () => {
  const path = folder({ 'a.txt': 'old', 'b.txt': 'old' });
  const workspace = new Folder({ kind: 'shared', path }, { home: folder(), request: 1 });
  await workspace.remember();

  rmSync(join(path, 'a.txt'));
  write(path, { 'sub/c.txt': 'new' });
  await workspace.leave();
  rmSync(join(path, 'b.txt'));

  await workspace.undo(Date.now());
  expect(readdirSync(path)).toEqual(['a.txt']);
});

test('an attachment named like a file of the folder is put beside it', async () => {
  const path = folder({ 'a.txt': 'theirs' });
  const workspace = new Folder({ kind: 'shared', path }, { home: folder(), request: 1 });

  expect(await workspace.placeFor('a.txt')).toBe(join(path, '.output/attached/a.txt'));
  expect(await workspace.placeFor('b.txt')).toBe(join(path, 'b.txt'));
  write(path, { 'b.txt': 'attached' });
  expect(await workspace.placeFor('b.txt')).toBe(join(path, 'b.txt'));
});
