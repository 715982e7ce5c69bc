import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { agentExpert, assignmentFor, commandExpert, modelExpert } from '../support/assignment.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { until } from '../support/until.js';

const report = { text: 'Written.', files: ['out.txt'], sources: [], risks: ['One doubt'] };

const modelKind = (provider) => ({
  reports: async () =>
    modelExpert(
      await startModel({
        provider,
        expert: inTurn(calls('write_file', { path: 'out.txt', content: 'hello' }), calls('report', report)),
      }),
    ),
  speaks: async () =>
    modelExpert(await startModel({ provider, expert: ({ last }) => says(/Say hello/.exec(last)[0]) })),
  fails: async () =>
    modelExpert(
      await startModel({ provider, expert: () => ({ error: { message: 'out of cheese' }, status: 400 }) }),
    ),
  hangs: async () =>
    modelExpert(
      await startModel({
        provider,
        expert: inTurn(calls('write_file', { path: 'out.txt', content: 'x' }), new Promise(() => {})),
      }),
    ),
});

const KINDS = [
  ['the model loop on an OpenAI-compatible API', modelKind('openai-compatible')],
  ["the model loop on Anthropic's API", modelKind('anthropic')],
  [
    'a command',
    {
      reports: () =>
        commandExpert(
          `fs.writeFileSync('out.txt', 'hello'); console.log(${JSON.stringify(JSON.stringify(report))})`,
        ),
      speaks: () => commandExpert('console.log(brief.request)'),
      fails: () => commandExpert("throw new Error('out of cheese')"),
      hangs: () => commandExpert("fs.writeFileSync('out.txt', 'x'); setInterval(() => {}, 1000)"),
    },
  ],
  [
    'a coding agent',
    {
      reports: () =>
        agentExpert(`async ({ fs, did, call }) => {
          fs.writeFileSync('out.txt', 'hello');
          did({ kind: 'edit', locations: [{ path: 'out.txt' }] });
          await call('report', ${JSON.stringify(report)});
        }`),
      speaks: () => agentExpert(({ say, prompt }) => say(/Say hello/.exec(prompt)[0])),
      fails: () => agentExpert(() => Promise.reject(new Error('out of cheese'))),
      hangs: () => agentExpert(({ fs }) => new Promise(() => fs.writeFileSync('out.txt', 'x'))),
    },
  ],
];

describe.each(KINDS)('%s', (_, kind) => {
  test('works in the workspace, through the ledger, and hands in a report', async () => {
    const { run, workspace, steps } = assignmentFor(await kind.reports());

    expect(await run()).toEqual({ kind: 'report', report });
    expect(readFileSync(join(workspace, 'out.txt'), 'utf8')).toBe('hello');
    expect(steps.size).toBe(1);
  });

  test('plain text is a report too', async () => {
    expect(await assignmentFor(await kind.speaks()).run()).toMatchObject({
      report: { text: 'Say hello', files: [] },
    });
  });

  test('run again after it had finished, it gives the same outcome and does nothing twice', async () => {
    const { run, work } = assignmentFor(await kind.reports());

    expect(await run()).toEqual(await run());
    expect(work).toHaveLength(1);
  });

  test('a failure is an outcome that names its cause', async () => {
    const outcome = await assignmentFor(await kind.fails()).run();
    expect(outcome).toEqual({ kind: 'failure', reason: expect.stringContaining('out of cheese') });
  });

  test('it rejects when it is stopped', async () => {
    const { run, workspace, stop } = assignmentFor(await kind.hangs());
    const running = run();

    await until(() => existsSync(join(workspace, 'out.txt')));
    stop.abort(new Error('stopped'));
    await expect(running).rejects.toThrow('stopped');
  });
});

test('a command gets a clean environment, and JSON that is no report stays text', async () => {
  const { run } = assignmentFor(
    commandExpert('console.log(JSON.stringify({ names: Object.keys(process.env) }))'),
  );
  const { names } = JSON.parse((await run()).report.text);

  expect(names).toContain('PATH');
  expect(names.filter((name) => /VITEST|NODE|npm/.test(name))).toEqual([]);
});

test.each([
  ['prints nothing', ';', /printed no result/],
  ['prints a broken report', 'console.log(\'{"text": "x", "files": 3}\')', /cannot be read.*files/],
  ['never stops printing', "for (;;) try { fs.writeSync(1, 'x'.repeat(65536)) } catch {}", /over 4 MB/],
])('a command that %s fails, and says so', async (_, script, reason) => {
  expect(await assignmentFor(commandExpert(script)).run()).toEqual({
    kind: 'failure',
    reason: expect.stringMatching(reason),
  });
});

test('the model loop has the persona and the instructions, and reads a child skill only on demand', async () => {
  const model = await startModel({
    expert: inTurn(calls('read_skill', { path: 'skills/tone/SKILL.md' }), says('Done.')),
  });
  const files = {
    'SOUL.md': 'PERSONA',
    'skills/tone/SKILL.md': '---\ndescription: How to sound\n---\nCHILD-BODY',
  };
  await assignmentFor(modelExpert(model, { body: 'INSTRUCTIONS', files })).run();

  const [first, second] = model.requests.expert;
  expect(first.system).toMatch(/^PERSONA\s+INSTRUCTIONS[\s\S]*skills\/tone\/SKILL.md: How to sound/);
  expect(first.all).not.toContain('CHILD-BODY');
  expect(second.last).toContain('CHILD-BODY');
});

test('a wrong call gets an error that the model can correct', async () => {
  const model = await startModel({
    expert: inTurn(
      calls('write_file', { path: 7 }),
      calls('host_disk'),
      calls('report', { files: [] }),
      says('Sorry.'),
    ),
  });
  await assignmentFor(modelExpert(model)).run();

  expect(model.requests.expert.slice(1).map(({ last }) => last)).toEqual([
    expect.stringMatching(/arguments are wrong[\s\S]*path[\s\S]*content/),
    expect.stringContaining('has not been granted'),
    expect.stringMatching(/arguments are wrong[\s\S]*text/),
  ]);
});
