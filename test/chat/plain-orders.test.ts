// What a command can do, said in ordinary words.

import { expect, test } from 'vitest';
import { claimsArrangement } from '../../src/chat/agent/empty-promise.ts';
import { Feishu } from '../support/feishu.js';
import { gatewayOn } from '../support/gateway.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { workshop } from '../support/packs.js';
import { storeOf } from '../support/store.js';

const WORKDAYS = [1, 2, 3, 4, 5];

async function setUp(...replies) {
  const chat = new Feishu();
  const model = await startModel({ agent: inTurn(...replies) });
  const gateway = await gatewayOn(chat, { packs: workshop().packs, config: model.config });
  return { chat, model, gateway };
}

const schedulesIn = async (gateway) =>
  (await storeOf(gateway)).db.selectFrom('schedules').select('id').execute();

test('a schedule is moved, paused and deleted, and keeps what was not spoken of', async () => {
  const request = '看下磁盘，超过 85% 再告诉我';
  const { chat, model, gateway } = await setUp(
    calls('schedule', { times: ['08:00'], weekdays: WORKDAYS, request, expert: 'server-ops', quiet: true }),
    calls('schedule', { replaces: 1, times: ['09:00'], weekdays: WORKDAYS }),
    calls('change_schedule', { schedule: 2, change: 'pause' }),
    calls('schedule', { replaces: 2, times: ['10:00'], weekdays: WORKDAYS }),
    calls('change_schedule', { schedule: 3, change: 'delete' }),
    says('没有了。'),
  );

  await chat.say('ann', `工作日早上 8 点${request}`);
  await chat.post(/定时任务 1：周一至周五 08:00/);

  await chat.say('ann', '磁盘那个改成 9 点吧');
  await chat.post(/定时任务 2：周一至周五 09:00.*服务器运维.*85%.*不发消息。\n它取代了定时任务 1/);
  expect(model.requests.agent[1].system).toContain(
    `- 1, Monday to Friday at 08:00, server-ops: "${request}"`,
  );
  expect(await schedulesIn(gateway)).toEqual([{ id: 2 }]);

  await chat.say('ann', '那个先暂停一下');
  await chat.post(/定时任务 2.*已暂停/);
  await chat.say('ann', '再改成 10 点');
  await chat.post(/定时任务 3：周一至周五 10:00.*已暂停/);
  await chat.say('ann', '算了，那个不要了');
  await chat.post(/定时任务 3 已删除/);

  await chat.say('ann', '还有别的吗');
  await chat.post(/没有了/);
  expect(model.requests.agent[5].all).toContain('定时任务 3 已删除');
  expect(model.requests.agent[5].tools).not.toContain('change_schedule');
});

test("the main agent can change nobody else's schedule, and stop nobody else's task", async () => {
  const { chat, model, gateway } = await setUp(
    calls('change_schedule', { schedule: 1, change: 'delete' }),
    says('That one is not yours.'),
    calls('stop_task', { task: 1 }),
    calls('stop_task', { task: 1 }),
  );
  const inTeam = { in: 'team', mention: true };

  await chat.say('ann', 'Remind me every day at 9am to stretch', inTeam);
  await chat.post(/Schedule 1/);
  await chat.say('bob', 'Drop that reminder', inTeam);
  await chat.post(/not yours/);
  expect(model.requests.agent[0].system).not.toContain("[this person's schedules]");
  expect(await schedulesIn(gateway)).toEqual([{ id: 1 }]);

  const asked = await chat.say('ann', '/ask diary Monday', inTeam);
  await chat.post(/Sending to/);
  await chat.say('bob', 'Nobody needs this any more', { replyTo: asked, mention: true });
  await chat.post(/Only .*#1/);

  await chat.say('ann', 'Never mind, I have done it by hand', { replyTo: asked });
  await chat.post(/#1 .*stopped/);
  expect((await gateway.api('/tasks/1')).state).toBe('cancelled');
});

test('a promise that the model stands by is posted, with word that nothing was set just now', async () => {
  const promise = says('确定，我会在 9 点提醒你。');
  const { chat, gateway } = await setUp(promise, promise);

  await chat.say('ann', '每天早上 9 点提醒我喝水');
  await chat.post(/定时任务 1/);
  await chat.say('ann', '你确定不会忘吧？');

  await chat.post(/确定，我会在 9 点提醒你。\s+刚才没有新建或改动任何安排/);
  expect(await schedulesIn(gateway)).toEqual([{ id: 1 }]);
});

test.each([
  ["Sure, I'll remind you at 9.", true],
  ["I've moved the disk schedule to 9am.", true],
  ['I have stopped #4.', true],
  ['好的，我会在明早 9 点提醒你。', true],
  ['已帮你把定时任务改到 9 点。', true],
  ['已为您取消任务。', true],
  ["If you give me a time, I'll remind you.", false],
  ["I've changed the second sentence.", false],
  ['定时任务 2 已暂停。', false],
  ['如果告诉我时间，我会提醒你。', false],
])('with no tool call, "%s" claims an arrangement: %s', (reply, claims) => {
  expect(claimsArrangement(reply)).toBe(claims);
});
