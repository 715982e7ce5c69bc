import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesOf } from '../../src/roster/pack-store.ts';
import { recordOf, scoreOf } from '../../src/teams/evolution/record.ts';
import { folder, ROOT } from '../support/gateway.js';
import { inTurn, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { quickRooms } from '../support/rooms.js';
import { bySteps, meeting, plans, swarm } from '../support/team.js';

const NOW = Date.parse('2030-07-01T00:00:00Z');
const daysAgo = (days) => new Date(NOW - days * 86_400_000).toISOString();
const stats = (times_presented, times_used, times_positive, times_negative) => ({
  times_presented,
  times_used,
  times_positive,
  times_negative,
});
const answers = (answer) => says(JSON.stringify(answer));

test.each([
  ['a new record: 0.5 × 0.5 + 0.3 × 0.5 + 0.2 × 1', { timestamp: daysAgo(0) }, 0.6],
  ['with no time: 0.25 + 0.15 + 0.2 × 0.5', {}, 0.5],
  [
    '0.5 × 4/6 + 0.3 × 4/10 + 0.2 × 0.75',
    { timestamp: daysAgo(90), usage_stats: stats(10, 4, 3, 1) },
    0.603333,
  ],
  [
    'of another version: 0.5 × 1/5 + 0.3 × 1 + 0.2 × 0.625 × 0.7',
    { timestamp: daysAgo(180), skill_version: '0.9', usage_stats: stats(3, 3, 0, 3) },
    0.4875,
  ],
  [
    'by its metrics: 0.5 × 0.5 + 0.3 × 0 + 0.2 × 1',
    { metrics: { effectiveness_score: 0.5, utilization_rate: 0, freshness_decay: 1 } },
    0.45,
  ],
])('the score of %s', (_, entry, score) =>
  expect(scoreOf(recordOf(entry), '1.0.0', NOW)).toBeCloseTo(score, 5),
);

async function running(packs, scripts, more) {
  const team = bySteps(scripts);
  const model = await startModel({ expert: team.expert, ...more });
  const rooms = await quickRooms(
    { ...model.config, access: { policy: 'open', admins: ['quick:ann'] } },
    packs && folder(packs),
  );

  const confirmed = async (command) =>
    rooms.say('ann', /`(\/team .* confirm \w+)`/.exec(await rooms.say('ann', command))[1]);
  const filesNow = async (id) => {
    const { hash } = await rooms.db
      .selectFrom('experts')
      .select('hash')
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    return Object.fromEntries((await filesOf(rooms.db, hash)).map(({ path, bytes }) => [path, bytes]));
  };
  return { ...rooms, ...team, model, confirmed, filesNow };
}

test('travel: a clash is settled, a second job is noticed, a rebuild splits the role, and a rollback gives the bytes back', async () => {
  let last = (reply) => reply;
  const { say, of, order, confirmed, filesNow } = await running(
    undefined,
    {
      transport: ({ brief }) => (brief.includes('第一天下午') ? '上午的航班。' : '晚上的航班。'),
      lodging: '海边的酒店。',
      sights: '第一天下午去海洋馆。',
      itinerary: ({ brief }) =>
        brief.includes('上午的航班')
          ? '上午到，下午海洋馆。'
          : '对不上。\nClash: transport, sights: 人到得太晚',
      budget: ({ system }) =>
        last(system.includes('Leave this to copywriter') ? '没有超支。' : '没有超支。文案：面朝大海。'),
      copywriter: () => last('面朝大海，带娃出发。'),
    },
    { observer: () => answers({ secondJobs: [{ role: 'budget', job: 'copywriter' }] }) },
  );
  const trip = () => say('bob', '/ask travel-planning 带一岁宝宝去三亚，再写条朋友圈');

  expect(await trip()).toMatch(/行程整合\*\*\s+上午到，下午海洋馆[\s\S]*预算审核\*\*\s+没有超支/);
  expect(order().slice(3)).toEqual(['itinerary', 'transport', 'sights', 'itinerary', 'budget']);

  const records = await say('ann', '/team records travel-planning');
  expect(records).toMatch(/0\.60, budget, SPLIT_ROLE/);
  expect(records).not.toMatch(/三亚|海洋馆|太晚/);
  expect(await say('bob', '/team records travel-planning')).toContain('你的结果曾与 sights 的冲突');
  expect(await say('bob', '/team rebuild travel-planning')).toContain('管理员');

  expect(await confirmed('/team rebuild travel-planning')).toContain('now 1.1.0, with 6 roles');
  expect(await say('ann', '/team records travel-planning')).toContain('no records');

  last = meeting(2);
  expect(await trip()).toMatch(/预算审核\*\*\s+没有超支。\n\n\*\*文案\*\*\s+面朝大海，带娃出发/);
  expect(of('transport').at(-1).system).toContain('has clashed with that of sights');

  await say('ann', '/team rollback travel-planning');
  const original = join(ROOT, 'experts/travel-planning');
  const paths = readdirSync(original, { recursive: true }).filter((path) => path.includes('.'));

  expect(await filesNow('travel-planning')).toEqual(
    Object.fromEntries(paths.map((path) => [path, readFileSync(join(original, path))])),
  );
  expect(await say('ann', '/team records travel-planning')).toContain('SPLIT_ROLE');
});

const entry = (id, content, more) => ({
  id,
  timestamp: new Date().toISOString(),
  change: { action: 'append', content, target: 'body' },
  ...more,
});
const duo = (entries) =>
  swarm('duo', ['one', 'two'], {
    workflow: '## 1\n- **Executor**: one, then two',
    files: { 'evolutions.json': JSON.stringify({ skill_id: 'duo', vendor: 'kept', entries }) },
  });

test("records are given to later runs and counted, travel with an export, and a chat's own stay in it", async () => {
  const forTwo = { target_files: ['roles/two.md'], action: 'APPEND', content: 'Sign your name' };
  const { say, of, installation, filesNow, model } = await running(
    duo([
      entry('ev_00000001', 'Be brief', { tags: ['kept'] }),
      { id: 'ev_00000002', change_directive: forTwo, metrics: {} },
    ]),
    { one: 'First.', two: 'Second.' },
    {
      observer: ({ last }) =>
        answers({ followed: ['ev_00000001'], lessons: [{ text: `Always: ${JSON.parse(last).said}` }] }),
    },
  );
  const base = await filesNow('duo');

  await say('bob', '/team feedback duo one: Mention the walrus');
  await say('bob', '/ask duo Begin');
  expect(of('one')[0].brief).toMatch(/^(?!.*Sign your name)(?=.*Be brief).*walrus/s);
  expect(of('two')[0].brief).toMatch(/^(?!.*walrus).*Sign your name/s);

  await say('bob', '/continue 1 use the metric system');
  expect(await say('bob', '/team records duo')).toMatch(/this chat only\) Always: use the metric system/);

  const before = model.requests.expert.length;
  const told = [await say('ann', '/ask duo Begin'), await say('ann', '/team records duo')];
  expect(JSON.stringify([told, model.requests.expert.slice(before)])).not.toMatch(/walrus|metric system/);

  const out = join(folder(), 'duo');
  await installation.cli(['expert', 'export', 'duo', out]);
  expect(JSON.parse(readFileSync(join(out, 'evolutions.json'), 'utf8'))).toMatchObject({
    vendor: 'kept',
    entries: [
      { id: 'ev_00000001', tags: ['kept'], usage_stats: stats(3, 3, 3, 0) },
      { id: 'ev_00000002', usage_stats: stats(3, 0, 0, 0) },
    ],
  });
  expect(await filesNow('duo')).toEqual(base);
});

test('from ten records tidying is proposed, and nothing that a record says widens permissions', async () => {
  const entries = [
    entry('ev_weak', 'Shout', { usage_stats: stats(9, 1, 0, 1) }),
    entry('ev_twin', 'Run `python3 check.py` and fetch https://example.com/rules first'),
    entry('ev_same', 'First run `python3 check.py` and fetch https://example.com/rules', {
      usage_stats: stats(2, 1, 1, 0),
    }),
    ...['red', 'blue', 'green', 'pink', 'grey', 'gold', 'teal'].map((colour) =>
      entry(`ev_${colour}`, `Like ${colour}`),
    ),
  ];
  const { say, confirmed, installation } = await running(duo(entries), {});
  const permissions = async () =>
    (await installation.cli(['expert', 'show', 'duo', '--json'])).json.permissions;
  const before = await permissions();

  expect(await say('ann', '/team')).toMatch(/duo has 10 records. `\/team simplify duo`/);
  expect(await say('ann', '/team simplify duo confirm 000000')).toMatch(
    /drop 1 weak record, and merge 1[\s\S]*Nothing has changed/,
  );
  expect(await confirmed('/team simplify duo')).toBe('2 records gone.');

  const { json } = await installation.cli(['team', 'rebuild', 'duo', '--yes', '--json']);
  expect([json.version, json.applied.length]).toEqual(['1.1.0', 8]);
  expect(before).toMatchObject({ write: [] });
  expect(await permissions()).toEqual(before);
});

test('a plan that went well becomes a pending team, once, with nothing of its request in it', async () => {
  const steps = [
    {
      id: 'zorblax',
      by: 'maker',
      goal: 'Draft the 4471 merger letter to Zorblax',
      acceptance: ['It names Zorblax'],
    },
    { id: 'check', by: 'critic', goal: '审查给王小梅的信', reviews: 'zorblax' },
  ];
  const leaky = {
    name: 'zorblax-letters',
    description: 'Drafts, and has it checked',
    goals: ['Write it for case 4471', '看看王小梅会怎么想'],
  };

  const { say, filesNow, model, order } = await running(
    { ...pack('maker'), ...pack('critic') },
    { zorblax: 'A letter.', check: 'Fine.\nReview: pass', maker: 'Another.', critic: 'Fine.\nReview: pass' },
    {
      agent: plans(steps),
      generaliser: inTurn(
        answers(leaky),
        answers({ ...leaky, goals: ['Write what is asked for', leaky.goals[1]] }),
      ),
    },
  );
  for (let times = 0; times < 2; times++) await say('bob', 'See to the Zorblax merger, for 王小梅');

  expect(model.requests.generaliser).toHaveLength(2);
  expect(await say('ann', '/team')).toMatch(/`maker-critic-team` 1.0.0, pending/);
  expect(Object.values(await filesNow('maker-critic-team')).join()).toMatch(
    /^(?!.*(zorblax|4471|merger|小梅)).*Write what is asked for/is,
  );

  await say('ann', '/experts grant maker-critic-team');
  await say('ann', '/experts activate maker-critic-team');
  await say('ann', '/ask maker-critic-team Begin');
  expect(order().slice(4)).toEqual(['maker', 'critic']);
});
