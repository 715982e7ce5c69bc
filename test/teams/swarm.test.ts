import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, ROOT } from '../support/gateway.js';
import { calls, inTurn, judges, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { quickRooms } from '../support/rooms.js';
import { bySteps, gate, meeting, plans, swarm } from '../support/team.js';

const PUBLIC = join(ROOT, '../shared/data/packs/swarm-skill');
const ADMIN = { access: { policy: 'open', admins: ['quick:ann'] } };

const chart = (...lines) => `\`\`\`mermaid\nflowchart LR\n${lines.join('\n')}\n\`\`\``;

async function running(packs, scripts, { config, ...more } = {}) {
  const team = bySteps(scripts);
  const model = await startModel({ expert: team.expert, ...more });
  const rooms = await quickRooms(
    { ...model.config, ...ADMIN, ...config },
    typeof packs === 'string' ? packs : folder(packs),
  );
  return { ...rooms, ...team, model, result: () => rooms.posts.findLast(({ kind }) => kind === 'message') };
}

test.skipIf(!existsSync(PUBLIC))(
  'the public swarm skill runs unedited, its roles at once and unseen by each other',
  async () => {
    const together = meeting(2);
    const role = (path, text) => (call) =>
      call.made === 0
        ? together(calls('write_file', { path: `.team/reports/${path}`, content: text }))
        : text;

    const { say, model, posts, result } = await running(PUBLIC, {
      developer: role('T1_developer.md', 'def slug(): …'),
      tester: role('T2_tester.md', 'def check_slug(): …'),
    });
    expect(await say('ann', '/team show dev-test-parallel')).toContain(
      '2 at once, 2 rounds, 2 retries, 16,000 tokens, 10 min',
    );
    await say('ann', '/ask dev-test-parallel 写一个生成网址别名的函数');

    const sentTo = (title) =>
      model.requests.expert
        .filter(({ system }) => system.startsWith(`ROLE: ${title}`))
        .map(({ all }) => all)
        .join();
    expect(sentTo('开发者')).toMatch(/^(?!.*(check_slug|质量守护者)).*网址别名/s);
    expect(sentTo('测试工程师')).toMatch(/^(?!.*(def slug|功能实现者)).*网址别名/s);

    expect(result().text).toMatch(/开发者\*\*\s+def slug[\s\S]*测试工程师\*\*\s+def check_slug/);
    expect(result().footer).toContain('两份文件都存在且含完整代码块');
    expect(posts.flatMap(({ name }) => name ?? [])).toEqual([
      expect.stringContaining('T1_'),
      expect.stringContaining('T2_'),
    ]);
  },
);

test('prose is compiled by a model once, and a workflow that cannot be used has its roles work in turn', async () => {
  const step = (id, needs) => ({ id, by: id, goal: 'Work', needs });
  const circle = '## a\n- **Executor**: one\n- **Needs**: two\n## b\n- **Executor**: two\n';

  const { say, order, model } = await running(
    {
      ...swarm('prose', ['one', 'two'], { workflow: 'Two begins, and one finishes.' }),
      ...swarm('knot', ['one', 'two'], { workflow: circle }),
    },
    { one: 'First.', two: 'Second.' },
    {
      compiler: inTurn(
        says(JSON.stringify({ steps: [step('two')] })),
        says(JSON.stringify({ steps: [step('two'), step('one', ['two'])] })),
      ),
    },
  );

  for (const team of ['prose', 'prose']) await say('ann', `/ask ${team} Begin`);
  expect(order()).toEqual(['two', 'one', 'two', 'one']);
  expect(model.requests.compiler).toHaveLength(2);

  expect(await say('ann', '/ask knot Begin')).toMatch(
    /one after another.*circle: one → two → one[\s\S]*First[\s\S]*Second/,
  );
});

test('the limits of bind.md end a team with what it has', async () => {
  const endless = ({ made }) => calls('write_file', { path: `part${made}`, content: 'more' });
  const workflow = chart('quick --> slow --> last');
  const team = (id, bind) => swarm(id, ['quick', 'slow', 'last'], { workflow, bind });

  const { say, send, posts, order } = await running(
    {
      ...team('thrifty', '- total_token_budget: 9k'),
      ...team('strict', '- slow_token_budget: 3k'),
      ...team('hasty', '- total_wall_clock_budget: 2 s'),
    },
    { quick: 'A start.', slow: (call) => (call.brief.includes('Hang') ? gate().hold() : endless(call)) },
  );

  expect(await say('ann', '/ask thrifty Begin')).toMatch(
    /slow: The team has used the 9,000 tokens[\s\S]*Not begun: last[\s\S]*A start/,
  );
  expect(await say('ann', '/ask strict Begin')).toMatch(/slow: It has used the 3,000 tokens that its role/);

  await send('ann', '/ask hasty Hang');
  await expect.poll(() => posts.map(({ text }) => text).join()).toContain('The team has used its 2 s.');
  expect(order()).not.toContain('last');
});

test('one role works at a time if so bound, a failure is tried again, and a gate holds the whole', async () => {
  const bind = '- max_parallel_teammates: 1\n- max_retry_per_step: 1\n## Quality Gates\n- They rhyme';
  let atWork = 0;
  const alone = async () => {
    atWork++;
    await new Promise((resolve) => setImmediate(resolve));
    return `Line by ${atWork--} poet.`;
  };

  const { say, order, result } = await running(
    swarm('poets', ['one', 'two'], { workflow: '## 1\n- **Executor**: one, two', bind }),
    { one: ({ round }) => (round === 1 ? { error: { message: 'No' }, status: 400 } : alone()), two: alone },
    {
      reviewer: (request) =>
        judges(request.last.includes('They rhyme') ? 'unmet' : 'met', 'They do not')(request),
    },
  );
  await say('ann', '/ask poets Begin');

  expect([...new Set(order())]).toEqual(['one', 'two']);
  expect(order().at(-2)).toBe('one');
  expect(result().footer).toMatch(/^#1 poets · .*\n.*They rhyme.*They do not/);
});

test('a step may be a team, to a bounded depth, and uses no expert that the person may not', async () => {
  const pair = swarm('pair', ['one', 'two'], { workflow: chart('one --> two') });
  const ring = swarm('ring', [{ id: 'again', expert: 'ring' }], { workflow: '## 1\n- **Executor**: again' });
  const front = swarm('front', [{ id: 'door', expert: 'vault' }], { workflow: '## 1\n- **Executor**: door' });

  const steps = [
    { id: 'inner', by: 'pair', goal: 'Work' },
    { id: 'outer', by: 'maker', goal: 'Work', needs: ['inner'] },
  ];
  const { say, of, posts, order } = await running(
    { ...pair, ...ring, ...front, ...pack('maker'), ...pack('vault') },
    { one: 'Clay.', two: 'A pot.\nDecide: Glaze it?', outer: 'A shelf.' },
    { agent: plans(steps), config: { experts: { vault: { users: ['quick:ann'] } } } },
  );

  expect(await say('bob', 'Please see to all of it')).toMatch(/Glaze it\?[\s\S]*A shelf/);
  expect(of('outer')[0].brief).toMatch(/^(?!.*Clay).*A pot/s);
  expect(of('one')[0].brief.match(/You do one step|End your report/g)).toHaveLength(2);
  expect(posts.filter(({ kind, chat }) => kind === 'message' && chat === 'dm-bob')).toHaveLength(2);

  expect(await say('bob', '/ask ring Begin')).toContain('nested only 3 deep');
  expect(await say('bob', '/ask front Begin')).toMatch(/failed.*vault/);

  await say('ann', '/experts revoke front');
  expect(await say('ann', '/ask front Begin')).toContain('an admin must allow first');
  expect(order()).not.toContain('door');
});
