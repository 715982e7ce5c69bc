import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planStep } from '../../src/contracts/plan.ts';
import { inOrder } from '../../src/teams/graph.ts';
import { readBind } from '../../src/teams/swarm/bind.ts';
import { readWorkflow } from '../../src/teams/swarm/read-workflow.ts';
import { writeWorkflow } from '../../src/teams/swarm/write-workflow.ts';
import { folder, ROOT } from '../support/gateway.js';
import { calls, inTurn, judges, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { quickRooms } from '../support/rooms.js';
import { bySteps, gate, meeting, plans, swarm } from '../support/team.js';

const PUBLIC = join(ROOT, '../shared/data/packs/swarm-skill');
const ADMIN = { access: { policy: 'open', admins: ['quick:ann'] } };

const roles = (...ids) => ids.map((id) => ({ id, title: { zh: id, en: id }, purpose: `Be the ${id}` }));
const chart = (...lines) => `\`\`\`mermaid\nflowchart LR\n${lines.join('\n')}\n\`\`\``;
const shapeOf = ({ steps }) =>
  steps.map(({ id, needs, reviews, when }) =>
    [id, needs.length > 0 && `< ${needs}`, reviews && `reviews ${reviews}`, when && `if ${when.is}`]
      .filter(Boolean)
      .join(' '),
  );

test.each([
  [
    'a chart alone, through nodes that are nobody',
    chart(
      'A([Leader: pre-flight]) --> B["Stage 1: writer (draft)"] & C[code_reviewer]',
      'B & C --> J{{join}}; J ==> D(Reviewer)',
    ),
    ['writer', 'code-reviewer', 'reviewer < writer,code-reviewer'],
  ],
  [
    'an edge back, as a review',
    chart('writer --> reviewer --> G{Good?}', 'G -- no --> writer', 'G -->|yes| code-reviewer'),
    ['writer', 'reviewer < writer reviews writer', 'code-reviewer < reviewer'],
  ],
  [
    'branches, as outcomes',
    chart('W[writer] --> D{Kind?}', 'D -->|code| C[code-reviewer]', 'D -->|"prose"| R[reviewer]'),
    ['writer', 'code-reviewer < writer if code', 'reviewer < writer if prose'],
  ],
  [
    'sections in Chinese, with CRLF',
    '## 第一步\r\n- **执行者**：writer，然后 reviewer\r\n## 第二步\r\n**执行者：** `code-reviewer`\r\n- **输入**：writer 的稿子\r\n',
    ['writer', 'reviewer < writer', 'code-reviewer < reviewer,writer'],
  ],
])('a workflow is read by code: %s', (_, markdown, shape) => {
  expect(shapeOf(readWorkflow(markdown, roles('writer', 'code-reviewer', 'reviewer'))).sort()).toEqual(
    shape.sort(),
  );
});

test('a plan that is written as a workflow reads back as itself', () => {
  const words = fc.constantFrom(
    'Sort it, then stop',
    '写一段：**文案**',
    'Use `a --> b` | none',
    'When x is y',
  );
  const step = (at) => {
    const earlier = Array.from({ length: at }, (_, id) => `步骤-${id}`);
    const one = at > 0 ? fc.option(fc.constantFrom(...earlier), { nil: undefined }) : fc.constant(undefined);

    return fc
      .record({
        ...{ id: fc.constant(`步骤-${at}`), by: fc.constantFrom('coder', 'code-reviewer'), goal: words },
        ...{
          needs: fc.subarray(earlier),
          each: one,
          reviews: one,
          optional: fc.boolean(),
          shown: fc.boolean(),
        },
        when: one.map((id) => id && { step: id, is: ['yes', '否'] }),
        outcomes: fc.subarray(['yes', '否']),
        acceptance: fc.array(words, { maxLength: 2 }),
        forbidden: fc.array(words, { maxLength: 2 }),
      })
      .map(planStep);
  };
  const plan = fc.record({
    steps: fc.tuple(...[0, 1, 2, 3].map(step)),
    acceptance: fc.array(words, { maxLength: 2 }),
  });

  fc.assert(
    fc.property(plan, (written) => {
      const read = readWorkflow(writeWorkflow(written), roles('coder', 'code-reviewer'));
      expect(read).toEqual({ acceptance: written.acceptance, steps: inOrder(written) });
    }),
    { seed: 1, numRuns: 100 },
  );
});

test('limits are read from free text', () => {
  const bind = `| Item | Limit | Reason |\n|---|---|---|
| \`max_parallel_teammates\` | 50 (串行) | 3 rounds |\n| total_wall_clock_budget | 1.5 小时 | |
| total_token_budget | 1.2M tokens per batch | |\n| per_role_token_budget | 7.5万 | |\n| writer_token_budget | 40k | |
| per-role wall_clock | 5–10 min | |\n| max_review_fix_cycles | 3 per slice | |\n\n- max_retry_per_step: 1
\n## Quality Gates\n\n- Every claim has a source`;

  expect(readBind(bind, roles('writer', 'editor'))).toEqual({
    bounds: { parallel: 8, minutes: 90, tokens: 1_200_000, rounds: 3, retries: 1 },
    allowances: new Map([
      ['writer', { tokens: 40_000, minutes: 10 }],
      ['editor', { tokens: 75_000, minutes: 10 }],
    ]),
    gates: ['Every claim has a source'],
  });
});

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
        calls('plan', { steps: [step('two')] }),
        calls('plan', { steps: [step('two'), step('one', ['two'])] }),
      ),
    },
  );

  for (const team of ['prose', 'prose']) await say('ann', `/ask ${team} Begin`);
  expect(order()).toEqual(['two', 'one', 'two', 'one']);
  expect(model.requests.compiler.map(({ system }) => system.includes('gives the role one no step'))).toEqual([
    false,
    true,
  ]);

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
  expect(posts.filter(({ kind, chat }) => kind === 'message' && chat === 'dm-bob')).toHaveLength(2);

  expect(await say('bob', '/ask ring Begin')).toContain('nested only 3 deep');
  expect(await say('bob', '/ask front Begin')).toMatch(/failed.*vault/);

  await say('ann', '/experts revoke front');
  expect(await say('ann', '/ask front Begin')).toContain('an admin must allow first');
  expect(order()).not.toContain('door');
});
