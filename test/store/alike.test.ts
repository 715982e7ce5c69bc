// Where the two databases would differ, left to themselves.

import { expect, test } from 'vitest';
import { z } from 'zod';
import { editNotebook, notebooks } from '../../src/memory/notebook.ts';
import { recordUsage, usageReport } from '../../src/models/usage.ts';
import { WORDS } from '../../src/outbox/wording.ts';
import { Roster } from '../../src/roster/roster.ts';
import { figuresOf } from '../../src/server/console/figures.ts';
import { StoreDown } from '../../src/store/down.ts';
import { callTool } from '../../src/tools/call.ts';
import { gatewayOn, Installation } from '../support/gateway.js';
import { quickRooms } from '../support/rooms.js';
import { storeOf } from '../support/store.js';

test('a key that no index holds is refused, and a number that is no id finds nothing', async () => {
  const gateway = await gatewayOn([]);
  const key = (length) => Array.from({ length }, (_, at) => String.fromCharCode(0x4e00 + at * 7)).join('');
  const text = 'write a health report for this server';

  expect((await gateway.api('/tasks', { text, key: key(2000) })).error).toMatch(/500/);
  expect((await gateway.api('/chat', { text, id: key(2000) })).error).toMatch(/500/);

  for (const number of ['1.5', '99999999999999999999'])
    expect(await gateway.api(`/chat?after=${number}&request=${number}`)).toMatchObject({ messages: [] });

  expect(await gateway.api('/tasks', { text, key: key(500) })).toMatchObject({ id: 1 });
});

test('names sort by their bytes, no name comes first, and tokens may be an estimate', async () => {
  const { db, transaction } = await storeOf(new Installation());
  const owner = { scope: 'here', author: 'ann' };

  for (const name of ['a', 'B', undefined]) {
    await transaction((tx) => editNotebook(tx, { scope: 'here', expert: name }, 'ann', [{ text: 'A note' }]));
    await recordUsage(
      db,
      { owner, expert: name, purpose: 'run' },
      { model: 'm' },
      { inputTokens: 1.5, outputTokens: 1 },
      '2999-01-01',
    );
  }

  expect((await notebooks(db)).map(({ expert }) => expert)).toEqual([undefined, 'B', 'a']);
  expect((await usageReport(db, 1)).experts.map(({ name }) => name)).toEqual([null, 'B', 'a']);
});

test("the console's figures count a task on its day", async () => {
  const { say, db } = await quickRooms();
  await say('ann', '/ask health-report look at this server');
  const { created_at: now } = await db.selectFrom('tasks').select('created_at').executeTakeFirst();

  const figures = await figuresOf(db, { days: 2, now, timeZone: 'Asia/Kathmandu' }, new Roster(db, {}), {
    w: WORDS.en,
  });
  expect(figures).toMatchObject({
    days: [{ tasks: 0 }, { tasks: 1 }],
    routed: { name: 1 },
    verdicts: { verified: 1 },
  });
});

test("a store that is down is not passed off as a tool's failure", async () => {
  const run = () => Promise.reject(new StoreDown('the connection was lost'));
  const tool = { name: 'recall', effect: 'read', input: z.object({}), run };
  const caller = { language: 'en', signal: new AbortController().signal };

  await expect(callTool([tool], { id: '1', tool: 'recall', input: {} }, caller)).rejects.toThrow(StoreDown);
});
