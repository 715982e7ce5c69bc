// What goes on at once here, and in turn on SQLite's one connection.

import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { Roster } from '../../src/roster/roster.ts';
import { Installation } from '../support/gateway.js';
import { pack } from '../support/packs.js';
import { quickRooms } from '../support/rooms.js';
import { rosterWith } from '../support/roster.js';
import { storeOf } from '../support/store.js';
import { gate } from '../support/team.js';
import { until } from '../support/until.js';

test("a reminder is booked, changed and sent while another chat's transaction stays open", async () => {
  const { say, wake, posts, db, installation } = await quickRooms();

  async function story() {
    await say('ann', 'remind me in 10 minutes to water the ferns');
    await say('ann', '/schedules pause 1');
    await say('ann', '/schedules resume 1');
    await db.updateTable('schedules').set({ next_at: Date.now() }).execute();
    await wake('schedule', 1);
  }

  await (await storeOf(installation)).transaction(async (tx) => {
    let isOver = false;
    // The server ends a transaction that is idle.
    const busy = until(() => sql`select 1`.execute(tx).then(() => isOver));
    await Promise.all([busy, story().finally(() => (isOver = true))]);
  }, 'quick:dm-bob');

  expect(posts.at(-1).text).toMatch(/^Reminder: .*water the ferns/);
});

test('a slow reading of the roster does not undo a later one', async () => {
  const { install, apply, store } = await rosterWith(pack('it'));
  await install({ activate: true });

  const slow = gate();
  let answers = 0;
  const holdingRows = {
    transformQuery: ({ node }) => node,
    transformResult: async ({ result }) => (++answers === 2 ? slow.hold(result) : result),
  };
  const roster = new Roster(store.db.withPlugin(holdingRows), {});

  const first = roster.refresh();
  await slow.reached;
  await apply('quarantine');
  await roster.refresh();
  slow.open();
  await first;

  expect(roster.get('it').state).toBe('quarantined');
});

test('jobs keep the order in which they were enqueued, and not that in which their transactions began', async () => {
  const { db, queue, transaction } = await storeOf(new Installation());
  const add = (tx, subject) => queue.enqueue(tx, { lane: 'run', key: 'one', subject });

  await transaction(async (early) => {
    await transaction((late) => add(late, 1), 'late');
    await add(early, 2);
  }, 'early');

  expect((await queue.pending(db)).map(({ subject }) => subject)).toEqual([1, 2]);
});
