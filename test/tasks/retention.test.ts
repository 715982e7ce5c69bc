import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openHome } from '../../src/config/home.ts';
import { sweep } from '../../src/tasks/retention.ts';
import { gatewayOn } from '../support/gateway.js';
import { workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { storeOf } from '../support/store.js';

const DAY_MS = 86_400_000;

test('old tasks go with their workspaces, ledgers and files; open tasks, notes and experts stay', async () => {
  const chat = new Slack();
  const { packs, letGo, hungProcesses } = workshop();
  const gateway = await gatewayOn(chat, { packs });
  letGo();

  const request = await chat.say('ann', 'diary long ago');
  await chat.post(/\[file diary.txt\]/);
  await chat.say('ann', 'hang on');
  await hungProcesses();
  await chat.say('ann', 'note: keep this');
  await chat.post(/saved/);
  await gateway.api('/tasks/1');

  const home = openHome(gateway.home);
  const { db } = await storeOf(gateway);
  const all = (table) => db.selectFrom(table).selectAll().execute();
  const holdsDiary = async () =>
    (await all('blobs')).some(({ bytes }) => String(bytes) === 'diary long ago\n');

  await sweep(db, home, 90, Date.now() + 89 * DAY_MS);
  await request.deliver();
  expect([(await all('tasks')).length, await holdsDiary()]).toEqual([3, true]);

  await sweep(db, home, 90, Date.now() + 91 * DAY_MS);
  expect((await all('tasks')).map(({ id }) => id)).toEqual([2]);
  expect([(await all('ledger')).length, (await all('inbox')).length, await holdsDiary()]).toEqual([
    1,
    1,
    false,
  ]);
  const workspaces = readdirSync(home.tasks).filter((name) => name !== '.worker');
  expect([workspaces, readdirSync(home.results)]).toEqual([['2'], []]);
  expect(existsSync(join(home.tasks, '2/workspace'))).toBe(true);

  await chat.say('ann', 'list notes');
  await chat.post(/keep this \(/);
  await chat.say('ann', 'echo still here');
  expect((await chat.post(/Echo: echo still here/)).footer).toContain('#5');
});
