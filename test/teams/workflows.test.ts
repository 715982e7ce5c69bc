// Swarm skills, from their files to the cards of their roles and the plan that runs them.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planStep, USUAL_BOUNDS } from '../../src/contracts/plan.ts';
import { agentPrompt, systemPrompt } from '../../src/executors/expert-prompt.ts';
import { roleCard } from '../../src/roster/roles.ts';
import { minutesOf, tokensOf } from '../../src/teams/swarm/amounts.ts';
import { readBind } from '../../src/teams/swarm/bind.ts';
import { Compiler } from '../../src/teams/swarm/compile.ts';
import { readWorkflow } from '../../src/teams/swarm/workflow.ts';
import { writeWorkflow } from '../../src/teams/swarm/write.ts';
import { ROOT } from '../support/gateway.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { rosterWith } from '../support/roster.js';

const rolesOf = (...ids) => ids.map((id) => ({ id, title: { zh: id, en: id }, purpose: `Be the ${id}` }));
const chart = (lines) => `\`\`\`mermaid\nflowchart TD\n${lines}\n\`\`\`\n`;

/** Each step on one line. */
const shapeOf = ({ steps }) =>
  steps.map(({ id, needs, each, when, reviews }) =>
    [
      id,
      needs.length > 0 && `needs ${needs}`,
      each && `each ${each}`,
      when && `when ${when.step}=${when.is}`,
      reviews && `reviews ${reviews}`,
    ]
      .filter(Boolean)
      .join(' '),
  );

const swarm = (roles, files = {}) => ({
  'it/SKILL.md': `---\nname: it\ndescription: Writes the newsletter.\nkind: swarm-skill\nroles: ${roles}\n---\nThe whole team.`,
  ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`it/${path}`, text])),
});

async function installed(files, config) {
  const core = await rosterWith(files, config);
  await core.install();

  const planOf = (id = 'it', models = core.models) =>
    new Compiler(core.store.db, models).planOf(core.expert(id), new AbortController().signal);
  return { ...core, planOf };
}

describe('roles', () => {
  const files = swarm(
    '[{ id: writer, purpose: Drafts, skills: [house style] }, { id: fact_checker, tools: [node] }, { id: editor, kind: human_agent }, { id: artist }, { id: writer }]',
    {
      'roles/writer.md': [
        '# 角色：撰稿人',
        '## 身份\nUNSENT',
        '## 输出格式\n```\n## Headline\n```',
        '## Inline\u00A0Persona\n```text\nWrite about {TOPIC}.\n## Not a heading\n```',
        '## Lessons\n- Keep it short',
      ].join('\n\n'),
      'roles/Fact-Checker.md': 'Doubt every figure.',
      'roles/printer.md': '# Printer\n\nLays out the pages.',
      'skills/house-style/SKILL.md': '---\nname: house-style\ndescription: How we write.\n---\n',
    },
  );

  test('each runs with its own prompt, skills and programs, and every guess is reported', async () => {
    const { expert, apply, source } = await installed(files);
    await apply('grant');
    const { card, findings } = expert();
    const promptOf = (role, prompt = systemPrompt) =>
      prompt(roleCard(card, role), join(source, 'it'), 'today');

    expect(card.roles.map(({ id, title }) => `${id}: ${title.zh}`)).toEqual([
      'writer: 撰稿人',
      'fact_checker: fact_checker',
      'editor: editor',
      'artist: artist',
      'printer: Printer',
    ]);
    expect(findings.map(({ rule }) => rule).filter((rule) => rule.startsWith('role'))).toEqual([
      'role-file',
      'role-id',
      'role-entry',
    ]);

    for (const prompt of [await promptOf('writer'), await promptOf('writer', agentPrompt)]) {
      expect(prompt).toMatch(
        /Write about \{TOPIC\}\.\n## Not a heading\n\n.*Headline.*Keep it short.*house-style.*placeholder/s,
      );
      expect(prompt).not.toMatch(/UNSENT|Doubt every|whole team|roles\//);
    }
    expect(await promptOf('fact_checker')).toMatch(/^Doubt every figure\.(?!.*house-style)/s);
    expect(await promptOf('editor')).toContain('Decide nothing for them');

    expect(card.roles.filter(({ id }) => roleCard(card, id).permissions.shell)).toMatchObject([
      { id: 'fact_checker' },
    ]);
    expect(roleCard(card, 'writer').memory).toBe('read-only');
    expect(roleCard(card, 'writer').roles).toBeUndefined();
    expect(roleCard(card, 'nobody')).toBeUndefined();
  });

  test('a team passes its smoke run as a whole, and one that borrows an expert needs a grant', async () => {
    const model = await startModel({ expert: () => calls('report', { text: 'We write the newsletter.' }) });
    const { expert, apply } = await installed(swarm('[{ id: a, expert: coder }, b]'), model.config);

    expect(await apply('activate')).toMatch(/played by the expert `coder`/);
    expect(expert().state).toBe('pending');

    await apply('activate', 'it', { grant: true });
    expect(expert().state).toBe('active');
    expect(model.requests.expert[0].system).toContain('The whole team.');
  });

  test('with none, it is an ordinary expert', async () => {
    const { expert } = await installed(swarm('[]', { 'scripts/workflow.py': 'print(1)' }));
    expect(expert().card.format).toBe('swarm-skill');
    expect(expert().card.roles).toBeUndefined();
  });
});

describe('a workflow', () => {
  test.each([
    ['side by side', 'S([Start]) --> a & b --> c', ['a', 'b', 'c needs a,b']],
    [
      'gates, retries and a review',
      `L[Leader: check] --> A[a<br/>Stage 1] --> G{Good?}
       G -- No --> R[Retry: kick back to a] --> A
       G -- Yes --> B["b (drafts)"] --> C[c] --> V{Verdict}
       V -->|REJECT| B; V -->|SHIP| E[Leader: report]`,
      ['a', 'b needs a', 'c needs b reviews b'],
    ],
    [
      'a gate that parallel steps share',
      'S --> a & b --> G{OK?}\nG -- fail --> a & b\nG -- pass --> c',
      ['a', 'b', 'c needs a,b'],
    ],
    [
      'branches',
      'a --> K{Kind?}\nK -- 投诉 --> b\nK -. 咨询 .-> c\nK -->|其他| X[结束]',
      ['a', 'b needs a when a=投诉', 'c needs a when a=咨询'],
    ],
    [
      'a branch that joins again',
      'a -->|long| b --> c\na -->|short| c',
      ['a', 'b needs a when a=long', 'c needs a,b'],
    ],
    [
      'a subgraph',
      'a --> P\nsubgraph P [Both]\nb\nc\nend\n%% c --> a\nstyle a fill:#fff',
      ['a', 'b needs a', 'c needs a'],
    ],
    ['a leader as the hub, which gives no order', 'L[Leader] --> a & b & c --> L', []],
    ['a loop through a role that only mends', 'a --> b\nb -->|fail| c --> b', []],
  ])('as a flowchart alone: %s', (_, lines, shape) => {
    expect(shapeOf(readWorkflow(chart(lines), rolesOf('a', 'b', 'c')))).toEqual(shape);
  });

  test('as sections goes in their order, without the leader, and a gate goes to those who can meet it', () => {
    const text = `
### 步骤 0：预检
- **执行者**：Leader
- **质量门**：依赖齐全
### 步骤 1：分头调查
- **执行者**：由scout和news-scout并行
- **输出**：
  - scout → a.md
  - news-scout → b.md
- **质量门**：
  - scout 给出三个来源
  - 两份材料不重复
### 步骤 2：成稿（writer）
- 写成一篇短文
### Step 3
**Executor:** editor
**Input:** the draft, and what news-scout found
**Quality gate:** No typos. Max 1 retry.`;
    const workflow = readWorkflow(text, rolesOf('scout', 'news-scout', 'writer', 'editor'));

    expect(shapeOf(workflow)).toEqual([
      'scout',
      'news-scout',
      'writer needs scout,news-scout',
      'editor needs writer,news-scout',
    ]);
    expect(workflow.steps[0].goal).toBe('Be the scout\nOutput: scout → a.md');
    expect(workflow.steps[2].goal).toContain('写成一篇短文');
    expect(workflow.steps.map(({ acceptance }) => acceptance)).toEqual([
      ['scout 给出三个来源'],
      [],
      [],
      ['No typos.'],
    ]);
    expect(workflow.acceptance).toEqual(['两份材料不重复']);
  });

  test('takes its own fields before the flowchart, and never holds a reviewer to approving', () => {
    const text = `${chart('a --> b --> c --> d\nb -- reject --> a')}
| Step | Executor | Gate | Depends on |
|---|---|---|---|
| 1 | a | It builds | |
| 2 | b | The verdict is SHIP | |
| 3 | Leader | | |
| 4 | c | | Step 3, a |
| 5 | d | | none |`;
    const workflow = readWorkflow(text, rolesOf('a', 'b', 'c', 'd'));

    expect(shapeOf(workflow)).toEqual(['a', 'b needs a reviews a', 'c needs b,a', 'd']);
    expect(workflow.steps.flatMap(({ acceptance }) => acceptance)).toEqual(['It builds']);
  });

  test('that was written from a plan reads back as the same steps', () => {
    const roles = rolesOf('coder', 'code-reviewer', 'Fact Checker', '撰稿', 'leader');
    const ids = ['coder', 'coder-2', 'fix', 'Fix', 'none', '2', 'step_1', '审查', 'fact-checker'];
    const awkward = [
      '# Step 9',
      '```',
      '- **Needs**: `x`',
      '> so',
      '|',
      '重试',
      'a. Retry',
      '：',
      '**b**',
      '[x]',
      'coder',
    ];

    const line = fc
      .array(fc.constantFrom(...awkward), { minLength: 1, maxLength: 3 })
      .map((words) => words.join(' '));
    const lines = fc.array(line, { maxLength: 2 });
    const seed = fc.record({
      by: fc.constantFrom(...roles.map(({ id }) => id)),
      goal: fc.array(line, { minLength: 1, maxLength: 3 }).map((all) => all.join('\n\n')),
      outcomes: fc.subarray(['bug', 'this or that', 'a, b', '是', 'none']),
      acceptance: lines,
      forbidden: lines,
      optional: fc.boolean(),
      shown: fc.boolean(),
      allowance: fc.record(
        { tokens: fc.integer({ min: 1, max: 5e6 }), minutes: fc.constantFrom(0.5, 45, 1440) },
        { requiredKeys: [] },
      ),
      links: fc.tuple(fc.subarray(ids), ...Array(3).fill(fc.constantFrom(...ids))),
    });

    const plans = fc
      .tuple(
        fc.shuffledSubarray(ids, { minLength: 1 }),
        fc.array(seed, { minLength: 9, maxLength: 9 }),
        lines,
      )
      .map(([names, seeds, acceptance]) => {
        const steps = [];
        for (const [at, id] of names.entries()) {
          const { links, ...own } = seeds[at];
          const earlier = (name) => steps.find((step) => step.id === name);
          const [each, decider, reviews] = links.slice(1).map(earlier);
          const when = decider?.outcomes.length
            ? { step: decider.id, is: decider.outcomes.slice(0, 2) }
            : undefined;
          steps.push(
            planStep({
              ...own,
              id,
              needs: links[0].filter(earlier),
              each: each?.id,
              when,
              reviews: reviews?.id,
            }),
          );
        }
        return { steps, acceptance };
      });

    fc.assert(
      fc.property(plans, (plan) => {
        const cast = roles.filter(({ id }) => plan.steps.some(({ by }) => by === id));
        expect(readWorkflow(writeWorkflow({ ...plan, bounds: USUAL_BOUNDS }), cast)).toEqual(plan);
      }),
      { seed: 9, numRuns: 150 },
    );
  });
});

describe('bind.md', () => {
  test('amounts are read as people write them', () => {
    const tokens = [
      '300k',
      '1.5万',
      '16,000 tokens',
      '16.000',
      '≤ 1.2M per batch',
      '５０Ｋ',
      '40-60k',
      'see step 3',
    ];
    expect(tokens.map(tokensOf)).toEqual([
      300_000,
      15_000,
      16_000,
      16_000,
      1_200_000,
      50_000,
      60_000,
      undefined,
    ]);

    const times = [
      '45 min',
      '10分钟',
      '1h30m',
      '1.5 hours',
      '90s',
      '5–10 min',
      '半小时',
      '二十五分钟',
      '3 sprints',
    ];
    expect(times.map((text) => minutesOf(text))).toEqual([45, 10, 90, 90, 1.5, 10, 30, 25, undefined]);
  });

  test('gives the team and each role their limits, below the ceilings', () => {
    const text = `
## Resource Constraints
| Item | Limit |
|:--|:--|
| \`max_parallel_teammates\` | 50 |
| http_timeout | 5 s |
| total_token_budget | 300k |
| per_role_token_budget | 40k |
| writer_token_budget | 80k |
| max_review_cycles | 99 per slice |
- **总时长**：1 小时

| 角色 | 时间限制 |
|---|---|
| budget | 5分钟 |
## Quality Gates
- The total matches the itinerary
## Failure Handling
| Case | Response |
|---|---|
| Total timeout | 2 min of grace, then retry once |`;

    expect(readBind(text, rolesOf('writer', 'budget'))).toEqual({
      bounds: { parallel: 8, rounds: 5, retries: 1, tokens: 300_000, minutes: 60 },
      allowances: new Map([
        ['writer', { tokens: 80_000 }],
        ['budget', { tokens: 40_000, minutes: 5 }],
      ]),
      gates: ['The total matches the itinerary'],
    });
  });
});

describe('compiling', () => {
  const prose = swarm('[writer, editor]', {
    'workflow.md': 'Someone drafts it, and someone else goes over it until it reads well.',
    'roles/writer.md': `## Success Criteria\n${[...'abcdef'].map((one) => `- ${one}`).join('\n')}\n## Boundary\n- **Forbidden**: Puns\n- **Mandatory**: A title`,
  });
  const answer = (...steps) =>
    says(JSON.stringify({ steps: steps.map((step) => ({ goal: 'Work', ...step })) }));
  const circle = answer({ id: 'a', by: 'writer', needs: ['b'] }, { id: 'b', by: 'editor', needs: ['a'] });

  test('prose goes to a model once, whose flawed plan is sent back', async () => {
    const sound = answer({ id: 'a', by: 'writer', each: null }, { id: 'b', by: 'editor', reviews: 'a' });
    const model = await startModel({ compiler: inTurn(circle, sound) });
    const { planOf } = await installed(prose, model.config);

    const compiled = await planOf();
    expect(compiled.from).toBe('model');
    expect(shapeOf(compiled.plan)).toEqual(['a', 'b reviews a']);
    expect(compiled.plan.steps[0]).toMatchObject({ acceptance: [...'abcde'], forbidden: ['Puns'] });
    expect(model.requests.compiler[1].last).toContain('a → b → a');

    expect(await planOf()).toEqual(compiled);
    expect(model.requests.compiler).toHaveLength(2);
  });

  test('with no usable plan the roles go in turn, which lasts only once a model has tried', async () => {
    const model = await startModel({ compiler: () => circle });
    const { models } = await rosterWith({}, model.config);
    const { planOf } = await installed(prose);

    const alone = await planOf();
    expect(shapeOf(alone.plan)).toEqual(['writer', 'editor needs writer']);
    expect(alone).toMatchObject({
      from: 'roles',
      problem: { en: expect.stringMatching(/writer, editor.*No model/) },
    });

    const tried = await planOf('it', models);
    expect(tried.problem.en).toContain('in a circle');
    expect(await planOf('it', models)).toEqual(tried);
    expect(model.requests.compiler).toHaveLength(2);
  });

  test('the bundled teams need no model, and get only the requests that span their roles', async () => {
    const { planOf, routed } = await installed(swarm('[]'));
    const [issues, travel] = [await planOf('issue-to-pr'), await planOf('travel-planning')];

    expect(shapeOf(issues.plan)).toEqual([
      'list',
      'triage each list',
      'fix each list when triage=bug,docs,wanted',
      'review needs triage each list reviews fix',
    ]);
    expect(issues.plan.bounds.rounds).toBe(2);
    expect(shapeOf(travel.plan).slice(2)).toEqual([
      'sights',
      'itinerary needs transport,lodging,sights',
      'budget needs itinerary',
    ]);
    expect(travel.plan.bounds).toEqual({ parallel: 3, rounds: 2, retries: 1, minutes: 30, tokens: 600_000 });

    expect(await routed('积压的 issue 从头到尾处理掉')).toBe('issue-to-pr');
    expect(await routed('Plan a trip to Lisbon with the kids')).toBe('travel-planning');
    expect(await routed('Fix the crash in issue 7 and open a pull request')).toBe('coder');
    expect(await routed('Triage the issues from the weekend')).toBe('gatherer');
  });

  test('a public swarm skill compiles unedited', async ({ skip }) => {
    const source = join(process.env.SKILLMOE_PACKS ?? join(ROOT, '../shared/data/packs'), 'swarm-skill');
    skip(!existsSync(source), 'no real packs: set SKILLMOE_PACKS to a folder of them');

    const { install, planOf } = await installed(swarm('[]'));
    await install({}, source);
    const { plan, from } = await planOf('dev-test-parallel');

    expect(from).toBe('workflow');
    expect(shapeOf(plan)).toEqual(['developer', 'tester']);
    expect(plan.bounds).toEqual({ parallel: 2, rounds: 2, retries: 2, minutes: 10, tokens: 16_000 });
    expect(plan.acceptance).toHaveLength(1);
    expect(plan.steps[1]).toMatchObject({
      allowance: { tokens: 8000, minutes: 5 },
      acceptance: { length: 3 },
      forbidden: { length: 2 },
    });
    expect(plan.steps[1].goal).not.toContain('developer');
  });
});
