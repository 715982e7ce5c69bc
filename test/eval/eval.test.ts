import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { evaluateRouting } from '../../src/cli/eval/routing.ts';
import { evaluateTasks } from '../../src/cli/eval/tasks.ts';
import { productPath } from '../../src/config/product.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { readRoutingCases, readTaskCases } from '../../src/eval/cases.ts';
import { NOTHING_SPENT } from '../../src/eval/figures.ts';
import { differenceOf } from '../../src/eval/report.ts';
import { routingSummary } from '../../src/eval/routing-figures.ts';
import { silent } from '../support/adapter.js';
import { folder, Installation } from '../support/gateway.js';
import { calls, says, startModel } from '../support/model.js';
import { rosterWith } from '../support/roster.js';

const ONCE = { model: true, repeat: 1 };
const BUNDLED = readdirSync(productPath('experts'));

const fileOf = (text) => join(folder({ 'cases.jsonl': text }), 'cases.jsonl');
const linesOf = (...values) => fileOf(values.map((value) => JSON.stringify(value)).join('\n'));

async function installed(config = {}, packs = undefined) {
  const roster = await rosterWith(packs ?? {});
  if (packs) await roster.install({ activate: true, grant: true });

  const setting = { home: roster.home, config: configSchema.parse(config), log: silent, language: 'en' };
  return { setting, db: roster.store.db };
}

describe('cases', () => {
  test('are read as Windows saves them', () => {
    const file = fileOf('\uFEFF{"text":"a","expert":"x"}\r\n\r\n{"text":"b","expert":null}\r\n');
    expect(readRoutingCases(file, ['x']).map(({ expert }) => expert)).toEqual([['x'], []]);
  });

  test('name each bad line', () => {
    const file = fileOf('{"text":"a","expert":"blgo"}\nnonsense\n{"text":"b"}');
    expect(() => readRoutingCases(file, BUNDLED)).toThrow(
      /cases.jsonl:1: .*"blog"\n.*cases.jsonl:2: expected.*\n.*cases.jsonl:3: .*see "expert"/,
    );
    expect(() => readTaskCases(linesOf({ text: 'a', files: { '../b': '' } }), [])).toThrow(/:1: .*outside/);
    expect(() => readTaskCases(linesOf({ text: 'a', expects: 'b' }), [])).toThrow(/see "expects"/);
  });

  test('that ship are half Chinese, of five kinds, and not the examples of any card', () => {
    const cases = readRoutingCases(productPath('cases/routing.jsonl'), BUNDLED);
    const cards = BUNDLED.map((id) => readFileSync(productPath(`experts/${id}/expert.yaml`), 'utf8')).join();

    expect(cases.length).toBeGreaterThanOrEqual(120);
    expect(cases.filter(({ text }) => /\p{sc=Han}/u.test(text))).toHaveLength(cases.length / 2);
    expect(new Set(cases.map(({ kind }) => kind)).size).toBe(5);
    expect(cases.filter(({ text }) => cards.includes(text))).toEqual([]);
    expect(readTaskCases(productPath('cases/tasks.jsonl'), BUNDLED)).toHaveLength(12);
  });
});

describe('routing', () => {
  const attempt = (at, labels, candidates, local) => ({
    at,
    asked: { text: `case ${at}`, expert: labels },
    candidates,
    local,
    expert: local ? candidates[0] : null,
    ms: at + 1,
    spent: NOTHING_SPENT,
  });
  const attempts = [
    attempt(0, ['a'], ['a'], true),
    attempt(1, ['a'], ['b', 'a'], false),
    attempt(2, ['a', 'b'], ['b'], true),
    attempt(3, ['a'], [], false),
    attempt(4, [], ['a'], true),
  ];

  test('a routed out-of-scope message costs precision, and adds nothing to coverage', () => {
    const { figures, confused } = routingSummary(attempts, false);

    expect(figures).toMatchObject({ top1: 50, recall20: 75, coverage: 50, precision: 66.7, accuracy: null });
    expect(figures).toMatchObject({ misroutes: 1, fallbacks: 2, p50Ms: 3, p95Ms: 5 });
    expect(confused).toEqual([
      { expected: 'a', got: 'b', count: 1 },
      { expected: null, got: 'a', count: 1 },
    ]);
  });

  test('repeats show what is unstable, and a saved run what changed', () => {
    const later = attempts.with(0, attempt(0, ['a'], ['b'], true));
    const { figures, changed } = differenceOf(routingSummary(attempts, false), routingSummary(later, false));

    expect(routingSummary([...attempts, ...later], false).figures).toMatchObject({
      stability: 80,
      fallbacks: 2,
    });
    expect(figures.top1).toEqual({ before: 50, now: 25, change: -25 });
    expect(changed).toEqual([{ text: 'case 0', before: 'a (local)', now: 'b (local)', is: 'worse' }]);
  });

  test('a model takes what the local stage leaves, and the naive way takes everything', async () => {
    const delegates = () => calls('delegate', { expert: 'blog', reason: 'It writes' });
    const model = await startModel({ agent: delegates, expert: delegates });
    const { setting, db } = await installed({
      models: { economy: [{ ...model.entry, price: { input: 1, output: 2 } }] },
    });
    const file = linesOf({ text: 'disk usage', expert: 'server-ops' }, { text: 'zzz qqq', expert: 'blog' });

    const { figures, naive } = await evaluateRouting(setting, file, { ...ONCE, naive: true });
    expect(figures).toMatchObject({ coverage: 50, accuracy: 100, fallbacks: 1, modelCalls: 1 });
    expect(figures.cost).toBeGreaterThan(0);
    expect(naive).toMatchObject({ accuracy: 50, misroutes: 1, modelCalls: 2 });
    expect(await db.selectFrom('usage').selectAll().execute()).toEqual([]);

    const cards = linesOf({ id: 'blog', description: 'Only a card' }, { id: 'server-ops' });
    await evaluateRouting(setting, file, { ...ONCE, cards });
    expect(model.requests.agent.at(-1).all).toContain('Only a card');
    expect(model.requests.agent.at(-1).all).not.toContain('data-analyst');
  });

  test('a model that refuses is an error, and not a right "no expert"', async () => {
    const model = await startModel({ agent: () => ({ error: { message: 'Bad key' }, status: 401 }) });
    const { setting } = await installed(model.config);

    const { figures } = await evaluateRouting(setting, linesOf({ text: 'zzz qqq', expert: null }), ONCE);
    expect(figures).toMatchObject({ errors: 1, accuracy: 0 });
  });

  test('the command runs the shipped cases, saves, compares, and leaves nothing behind', async () => {
    const [temporary, saved] = [folder(), join(folder(), 'run.json')];
    const user = new Installation({}, { TMPDIR: temporary });

    const { json } = await user.cli(['eval', 'routing', '--naive', '--save', saved, '--json']);
    expect(json.naive.promptTokens).toBeGreaterThan(100);

    const { stdout } = await user.cli(['eval', 'routing', '--against', saved]);
    expect(stdout).toMatch(/recall@20[\s\S]*By kind[\s\S]*Cases: 0 changed/);
    expect([...readdirSync(user.home), ...readdirSync(temporary)]).toEqual(['config.yaml']);
  });
});

describe('tasks', () => {
  test('are judged by their results, beside one agent with every expert in its prompt', async () => {
    const model = await startModel({
      agent: () => calls('delegate', { expert: 'generalist', reason: 'It reads' }),
      expert: ({ messages, last }) =>
        messages.at(-1).role === 'tool'
          ? calls('report', { text: last })
          : calls('read_file', { path: 'a.txt' }),
    });
    const { setting, db } = await installed(model.config);
    const file = linesOf(
      { text: 'zzz a.txt', expert: 'generalist', expect: 'Walrus', files: { 'a.txt': 'a walrus' } },
      { text: 'note: buy milk', expect: 'a walrus' },
    );

    const { figures, results, naive } = await evaluateTasks(setting, file, { ...ONCE, naive: true });
    expect(results.map(({ problem }) => problem)).toEqual([undefined, 'The result lacks "a walrus".']);
    expect([figures.success, naive.success]).toEqual([50, 50]);
    expect(naive.tokensPerCase).toBeGreaterThan(figures.tokensPerCase);

    const { system, tools } = model.requests.expert.at(-1);
    for (const id of BUNDLED) expect(system).toContain(`# Expert: ${id}`);
    expect(tools).toEqual(expect.arrayContaining(['knowledge_add', 'host_disk', 'query_table']));

    for (const table of ['tasks', 'notes', 'usage'])
      expect(await db.selectFrom(table).selectAll().execute()).toEqual([]);
  });

  test('write nothing outside, whatever was granted or approved for good', async () => {
    const outside = folder();
    const model = await startModel({ expert: () => says('Fine.') });
    const skill = (id) => `---\nname: ${id}\ndescription: Files things away.\n---\nFile it.`;
    const { setting, db } = await installed(
      {
        ...model.config,
        sandbox: 'off',
        experts: {
          clerk: { permissions: { write: [outside] } },
          script: {
            permissions: { write: [outside] },
            executor: { command: ['sh', '-c', `echo a > ${outside}/b.txt; echo done`] },
          },
        },
      },
      { 'clerk/SKILL.md': skill('clerk'), 'script/SKILL.md': skill('script') },
    );
    await db.insertInto('standing_approvals').values({ expert: 'clerk', pattern: '*' }).execute();
    model.expert = () => calls('write_file', { path: join(outside, 'a.txt'), content: 'a' });

    const file = linesOf({ text: '@clerk file this' }, { text: '@script file this' });
    const { figures, results } = await evaluateTasks(setting, file, ONCE);

    expect(results[0].outcome).toBe('clerk · waiting');
    expect(results[1].outcome).toMatch(/^(script|refused)/);
    expect(figures.waiting).toBe(1);
    expect(['a.txt', 'b.txt'].filter((name) => existsSync(join(outside, name)))).toEqual([]);
  });
});
