import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { scheduleMoves } from '../../src/chat/agent/schedule-move.ts';
import { plainBooking, speaksOfTime } from '../../src/chat/when/booking.ts';
import { markRestored } from '../../src/store/bookmarks.ts';
import { nextRun, ruleOf } from '../../src/tasks/schedules/rule.ts';
import { Feishu } from '../support/feishu.js';
import { folder, gatewayOn } from '../support/gateway.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { quickRooms } from '../support/rooms.js';
import { storeOf } from '../support/store.js';
import { until } from '../support/until.js';

const calendar = (time, weekdays = [], days = []) => ({
  kind: 'calendar',
  times: [time],
  weekdays,
  days,
  months: [],
});
const WORKDAYS = [1, 2, 3, 4, 5];

test.each([
  [
    '工作日早上 8 点看下磁盘，超过 85% 再告诉我',
    calendar('08:00', WORKDAYS),
    '看下磁盘，超过 85% 再告诉我',
    { quiet: true },
  ],
  ['每周一三五下午三点半帮我汇总 issue', calendar('15:30', [1, 3, 5]), '汇总 issue', { quiet: false }],
  ['每周一八点写周报', calendar('08:00', [1]), '写周报'],
  ['每月最后一天晚上１０点，做巡检', calendar('22:00', [], [-1]), '做巡检'],
  ['每隔两小时查一次证书', { kind: 'interval', minutes: 120 }, '查一次证书'],
  ['半小时后提醒我喝水', { kind: 'delay', minutes: 30 }, '喝水', { isReminder: true }],
  ['提醒我明早九点一刻交报告', { kind: 'moment', time: '09:15', date: 1 }, '交报告', { isReminder: true }],
  [
    'Every weekday at 8am, check the disk and tell me if it is over 85%',
    calendar('08:00', WORKDAYS),
    /^check/,
    { quiet: true },
  ],
  ['every Monday and Thursday at 17:30 write the report', calendar('17:30', [1, 4]), 'write the report'],
  [
    'remind me to call back tomorrow at 3pm',
    { kind: 'moment', time: '15:00', date: 1 },
    'call back',
    { isReminder: true },
  ],
  ['Please remind me in 20 minutes to stretch.', { kind: 'delay', minutes: 20 }, 'stretch'],
  ['Can you remind me at 8 to eat?', { kind: 'moment', time: '08:00', orElse: '20:00' }, /^eat$/],
  ['下午3点20提醒我请假', { kind: 'moment', time: '15:20', orElse: undefined }, /^请假$/],
  ['每天早上9点整提醒我喝水', calendar('09:00'), /^喝水$/, { isReminder: true }],
  ['every day at 9am list the issues of acme/web now open', calendar('09:00'), /^list/],
  ['每天9点看下磁盘，有异常通知我', calendar('09:00'), /^看下/, { quiet: true }],
  ['每天9点先看新闻，再发给我摘要', calendar('09:00'), /^先看/, { quiet: false }],
])('“%s” is read with no model', (text, when, request, more = {}) => {
  expect(speaksOfTime(text)).toBe(true);
  expect(plainBooking(text)).toMatchObject({ when, request: expect.stringMatching(request), ...more });
});

test.each([
  '每天早上 8 点的报告怎么没来？',
  '明天下午 3 点开会，帮我写个议程',
  '每天 3 点看下磁盘',
  '每天晚上 12 点提醒我睡觉',
  '每天早上 8 点和下午 5 点看下磁盘',
  '每天早上 9 点纽约时间发日报',
  'every day at 9am EST send the digest',
  'every day at 9am Berlin time send the digest',
  'every day at 9am except Sundays send the digest',
  'why does it crash every day at 9am',
  'Every day at 3am the server crashes, find the cause',
  '每天凌晨3点CPU飙高，排查一下',
  '每天凌晨2点备份数据库，帮我写个 crontab',
  '每天早上9点、下午3点提醒我喝水',
  '提醒我9点和11点吃药',
  '每天9点提醒我喝水，周末不用',
  '晚上10点帮我重启服务',
  'restart the server at 5pm',
  'every two hours check the disk',
  'set a reminder for the call',
  'remind me to send the report on Friday at 3pm',
  'remind me to renew the cert on March 2 at 9am',
  'remind me tomorrow to call mom at 3pm',
  'remind me in 1 hour 30 minutes to leave',
  'remind me at 10am Pacific to eat',
  'remind me what we decided at 10am',
])('“%s” is left to the model, which may schedule it', (text) => {
  expect(plainBooking(text)).toBeUndefined();
  expect(speaksOfTime(text)).toBe(true);
});

test('set times keep five minutes apart, across midnight too', () => {
  const at = (...times) => ruleOf({ ...calendar(''), times }, 'UTC', 0);

  expect(() => at('09:00', '09:04')).toThrow('5 minutes');
  expect(() => at('00:01', '12:00', '23:58')).toThrow('5 minutes');
  expect(at('09:00', '09:05').times).toHaveLength(2);
});

test('the main agent is told the time, and is corrected where a part of its schedule would be lost', () => {
  const [{ description, input }] = scheduleMoves([], [], 'Asia/Shanghai', Date.parse('2027-01-04T07:30Z'));
  const step = (timing) => input.parse({ request: 'Drink', ...timing }).do;

  expect(description).toContain('15:30');
  expect(step({ every_minutes: 30, weekdays: WORKDAYS })).toBe('correct');
  expect(step({ date: '2027-01-05', times: ['09:00', '17:00'] })).toBe('correct');
  expect(step({ date: '2027-01-05', times: ['09:00'] })).toBe('schedule');
  expect(() => step({ in_minutes: 1e15 })).toThrow('ten years');
});

describe('in Berlin, whatever the zone of the host', () => {
  const runs = (rule, from) => {
    const times = [Date.parse(from)];
    while (times.length <= 3) times.push(nextRun(rule, 'Europe/Berlin', times.at(-1)));
    return times.slice(1).map((time) => new Date(time).toISOString().slice(5, 16));
  };

  test.each([
    ['keeps its hour in spring', '08:00', '2027-03-27', ['03-27T07:00', '03-28T06:00', '03-29T06:00']],
    ['keeps its hour in autumn', '08:00', '2027-10-30', ['10-30T06:00', '10-31T07:00', '11-01T07:00']],
    [
      'runs when the clocks jump over it',
      '02:30',
      '2027-03-27',
      ['03-27T01:30', '03-28T01:00', '03-29T00:30'],
    ],
    [
      'runs once in the hour that comes twice',
      '02:30',
      '2027-10-30',
      ['10-30T00:30', '10-31T00:30', '11-01T01:30'],
    ],
  ])('a daily run %s', (_, time, from, expected) => expect(runs(calendar(time), from)).toEqual(expected));

  test('a bare eight is the next one', () => {
    const at = (now) => ruleOf(plainBooking('8点提醒我吃药').when, 'Europe/Berlin', Date.parse(now)).at;

    expect(at('2027-01-04T14:00Z')).toBe(Date.parse('2027-01-04T19:00Z'));
    expect(at('2027-01-04T21:00Z')).toBe(Date.parse('2027-01-05T07:00Z'));
  });

  test('tomorrow is the day after the one that it is there', () => {
    const tomorrow = { kind: 'moment', time: '09:00', date: 1 };
    expect(ruleOf(tomorrow, 'Europe/Berlin', Date.parse('2027-03-26T23:30Z')).at).toBe(
      Date.parse('2027-03-28T07:00Z'),
    );
  });
});

/** Moves every schedule's next run back to this long ago, with a job that is due. */
async function fallDue(gateway, agoMs) {
  const { transaction, queue } = await storeOf(gateway);

  await transaction(async (tx) => {
    const moved = tx
      .updateTable('schedules')
      .set({ next_at: Date.now() - agoMs })
      .where('next_at', 'is not', null);
    for (const { id } of await moved.returning('id').execute())
      await queue.enqueue(tx, { lane: 'schedule', subject: id });
  });
}

test('runs that were missed happen once, in the chat that asked, and not again after another crash', async () => {
  const chat = new Feishu();
  const packs = folder(pack('echo', { script: "console.log('Echo: ' + brief.request)" }));
  const gateway = await gatewayOn(chat, { packs, killable: true, config: { timezone: 'Asia/Shanghai' } });

  const asked = await chat.say('ann', '工作日早上 8 点让 echo 看下磁盘', { in: 'team', mention: true });
  await chat.post(
    /定时任务 1：周一至周五 08:00（Asia\/Shanghai），交给「echo」：看下磁盘。下次是 \d{4}-\S+ 周. 08:00/,
  );

  await gateway.stop('SIGKILL');
  await fallDue(gateway, 5 * 86_400_000);
  await gateway.start();

  const result = await chat.post(/Echo: 看下磁盘[\s\S]*来自定时任务 1.*原定/);
  expect(result).toMatchObject({ chat: asked.chat, thread: undefined });

  // A reply finds its task by the record of the post. On PostgreSQL a crash would put that off for ten seconds.
  const { db } = await storeOf(gateway);
  await until(() =>
    db.selectFrom('posts').select('part').where('message_id', '=', result.id).executeTakeFirst(),
  );
  await gateway.stop('SIGKILL');
  await gateway.start();
  await chat.say('ann', '谢了，再来一次', { replyTo: result });

  await chat.post(/Echo: 谢了，再来一次[\s\S]*#1 /);
  expect(chat.matching(/Echo: 看下磁盘/)).toHaveLength(1);
  expect((await gateway.api('/tasks')).tasks).toHaveLength(1);
});

async function scheduled(expert, { manifest, quiet = false, config } = {}) {
  const booking = {
    request: 'Look at the disk',
    expert: 'watch',
    every_minutes: 60,
    zone: 'europe/berlin',
    quiet,
  };
  const model = await startModel({ agent: () => calls('schedule', booking), expert });
  const rooms = await quickRooms({ ...model.config, ...config }, folder(pack('watch', manifest)));
  const booked = await rooms.say('ann', 'Could you keep an eye on the disk every hour?');

  async function fire() {
    const before = rooms.posts.length;
    await rooms.db.updateTable('schedules').set({ next_at: Date.now() }).where('next_at', '>', 0).execute();
    await rooms.wake('schedule', 1);
    return rooms.posts.slice(before).map(({ text }) => text);
  }
  return { ...rooms, booked, fire };
}

test('a quiet schedule speaks only when there is something to say, and can be paused and deleted by its owner', async () => {
  const { say, booked, fire } = await scheduled(
    inTurn(says('NOTHING TO REPORT. It is fine.'), says('It is nearly full.')),
    { quiet: true },
  );
  expect(booked).toMatch(/^Schedule 1: every 1 hour \(Europe\/Berlin\).*Next: .*I post nothing\.$/);

  expect(await fire()).toEqual([]);
  expect(await fire()).toEqual(['It is nearly full.']);

  expect(await say('bob', '/schedules')).toContain('Nothing is scheduled here');
  expect(await say('bob', '/schedules delete 1')).toContain('no schedule 1 here');
  expect(await say('ann', '/schedules pause 1')).toContain('It is paused');
  expect(await fire()).toEqual([]);

  expect(await say('ann', '/schedules resume 1')).toContain('Next:');
  expect(await say('ann', '/schedules delete 1')).toContain('deleted');
  expect(await fire()).toEqual([]);
});

test('an unattended run has standing approvals and no others', async () => {
  const place = folder({ 'touch.sh': 'touch "$(dirname "$0")/$1"' });
  const touch = (name) => calls('host_change', { command: `sh ${place}/touch.sh ${name}` });
  const { say, fire } = await scheduled(
    inTurn(touch('allowed'), touch('other'), says('I could not touch the other.')),
    {
      manifest: { permissions: { hostCommands: [`sh ${place}/touch.sh {name}`] } },
      config: { access: { policy: 'open', admins: ['quick:ann'] } },
    },
  );
  await say('ann', `/standing add watch sh ${place}/touch.sh allowed`);

  expect(await fire()).toEqual([expect.stringMatching(/only standing approvals: `sh \S+ other`/)]);
  expect(readdirSync(place)).toEqual(['allowed', 'touch.sh']);
});

test('a schedule is paused, and says why, when its runs keep failing or its expert is withdrawn', async () => {
  const { say, fire } = await scheduled(undefined, {
    manifest: { script: 'process.exit(3)' },
    quiet: true,
    config: { access: { policy: 'open', admins: ['quick:ann'] } },
  });

  for (const task of [1, 2, 3]) expect(await fire()).toEqual([expect.stringContaining(`#${task} failed`)]);
  expect(await fire()).toEqual([expect.stringMatching(/paused schedule 1.*last 3 runs failed/)]);

  await say('ann', '/schedules resume 1');
  await say('ann', '/experts quarantine watch');
  expect(await fire()).toEqual([expect.stringMatching(/paused schedule 1.*quarantine/)]);
});

test('a schedule for a day that some months lack says so', async () => {
  const { say } = await quickRooms({});

  expect(await say('ann', '每月 31 号早上 9 点提醒我交月报')).toContain('没有 31 日的月份会跳过');
  expect(await say('ann', '每月 28 号早上 9 点提醒我交月报')).toMatch(/^定时任务 2(?!.*跳过)/);
});

test('what fell due since a backup is not run again after a restore', async () => {
  const chat = new Feishu();
  const gateway = await gatewayOn(chat);
  await chat.say('ann', 'remind me every day at 8am to stretch');
  await chat.post(/Schedule 1/);
  await chat.say('ann', 'remind me tomorrow at 3pm to call back');
  await chat.post(/Schedule 2/);

  await gateway.stop();
  const { db } = await storeOf(gateway);
  await fallDue(gateway, 2 * 86_400_000);
  await db
    .updateTable('schedules')
    .set({ rule: JSON.stringify({ kind: 'once', at: Date.now() - 1000 }) })
    .where('id', '=', 2)
    .execute();
  await markRestored(db);
  await gateway.start();

  await chat.post(/Schedule 1.*cannot tell whether it ran.*goes on from its next time/);
  await chat.click('ann', await chat.post(/paused schedule 2.*cannot tell whether it ran/), 'Resume');
  await chat.post(/Reminder: call back/);
  expect(chat.matching(/Reminder:/)).toHaveLength(1);
});

test('pausing and resuming starts no run beside one that has not ended', async () => {
  const { say, fire, db } = await scheduled(() => says('It is fine.'));
  await fire();
  await db.updateTable('runs').set({ state: 'waiting' }).execute();

  await say('ann', '/schedules pause 1');
  await say('ann', '/schedules resume 1');
  await fire();
  expect(await db.selectFrom('tasks').select('id').execute()).toHaveLength(1);
});

test('a reminder comes by itself', async () => {
  const model = await startModel({ agent: () => calls('schedule', { request: 'Tea', in_minutes: 0.01 }) });
  const { send, posts } = await quickRooms(model.config);

  await send('ann', 'remind me of the tea in a moment');
  await until(() => posts.length === 2);
  expect(posts[1].text).toBe('Reminder: Tea');
});

test('a reminder whose job comes early by this clock is kept until its time', async () => {
  const { say, db, wake, posts } = await quickRooms();
  await say('ann', 'remind me in 2 hours to stretch');

  await db
    .updateTable('schedules')
    .set({ next_at: Date.now() + 400 })
    .execute();
  await wake('schedule', 1);
  await until(() => posts.at(-1).text === 'Reminder: stretch');
});

test('a schedule is paused when its author loses access, and deleted when they are forgotten', async () => {
  const { say, db, wake, posts } = await quickRooms({ access: { admins: ['quick:ann'] } });
  await say('ann', '/users add quick:bob');
  for (const user of ['bob', 'ann']) await say(user, 'every hour remind me to stretch');

  await say('ann', '/users remove quick:bob');
  await db.updateTable('schedules').set({ next_at: 1 }).execute();
  await wake('schedule', 1);
  expect(posts.at(-1).text).toMatch(/paused schedule 1.*may no longer use me/);

  await say('ann', '/forget me confirm ann');
  expect(await db.selectFrom('schedules').select(['author', 'next_at']).execute()).toEqual([
    { author: 'quick:bob', next_at: null },
  ]);
});

test('with no model, work for a time that is not understood is not done at once', async () => {
  const { say } = await quickRooms({}, folder(pack('echo', { script: "console.log('Done')" })));

  expect(await say('ann', '晚上10点让 echo 重启服务')).toContain('这像是定时任务');
  expect(await say('ann', '每月45号上午9点提醒我交房租')).toContain('没有这样的日期');
});

test('a reminder needs no model, is said once, and refuses a time that has passed', async () => {
  const { say, db, wake, posts } = await quickRooms({ timezone: 'UTC' });

  expect(await say('ann', 'remind me today at 00:00 to wake')).toContain('has passed');
  expect(await say('ann', 'every 2 minutes remind me to blink')).toContain('every 5 minutes at most');
  expect(await say('ann', 'remind me in 2 hours to stretch')).toMatch(/\(UTC\), a reminder: “stretch”/);

  await db.updateTable('schedules').set({ next_at: 1, rule: '{"kind":"once","at":1}' }).execute();
  await wake('schedule', 1);
  await wake('schedule', 1);

  expect(posts.filter(({ text }) => text === 'Reminder: stretch')).toHaveLength(1);
  expect(await say('ann', '/schedules')).toContain('Nothing is scheduled');
});
