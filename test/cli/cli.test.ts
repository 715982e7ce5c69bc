import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, gatewayOn, Installation, ROOT } from '../support/gateway.js';
import { calls, startModel } from '../support/model.js';
import { isAlive, pack, workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

test('with no key and no platform, start chats and ends in a verified report', async () => {
  const input = '给这台服务器做个巡检报告\nwrite a health report for this server\n';
  const { stdout, status } = await new Installation().cli(['start'], { input });

  expect(stdout).toMatch(
    /^交给「巡检报告」.*#1[\s\S]*#1 巡检报告 · 已验证[\s\S]*Sending to Health report.*#2[\s\S]*#2 Health report · verified/,
  );
  expect(readFileSync(/→ (.+)/.exec(stdout)[1], 'utf8')).toContain('内存总量');
  expect(status).toBe(0);
});

test('tasks run with no gateway, one key makes one task, and a plain folder is worked on in place', async () => {
  const { packs, letGo } = workshop();
  const home = new Installation();
  await home.install(packs);
  letGo();

  const cwd = folder({ 'diary.txt': 'earlier\n' });
  const exec = ['task', 'exec', '--json', '--expert', 'diary', '--key', 'k', '--cwd', cwd, 'today'];
  expect(await home.cli([...exec, '--no-wait'])).toMatchObject({
    json: { id: 1, state: 'queued' },
    stderr: expect.stringMatching(/No gateway is running.*task wait 1/),
  });

  const { json, status } = await home.cli(exec);
  expect(status).toBe(0);
  expect(json).toEqual({
    risks: [],
    sources: [],
    id: 1,
    run: 1,
    expert: 'diary',
    state: 'done',
    verdict: 'unchecked',
    text: 'Entries: earlier + today',
    checks: [{ by: 'file', status: 'passed', text: 'read back diary.txt' }],
    files: [expect.stringMatching(/diary.txt$/)],
  });
  expect(readFileSync(join(cwd, 'diary.txt'), 'utf8')).toBe('earlier\ntoday\n');

  expect((await home.cli(['task', 'continue', '1', 'more', '--json'])).json).toMatchObject({
    run: 2,
    text: 'Entries: earlier + today + more',
  });
  expect((await home.cli(['task', 'undo', '1', '--json'])).json.text).toContain('diary.txt');
  expect((await home.cli(['task', 'list', '--json'])).json.tasks).toMatchObject([{ id: 1, run: 2 }]);
});

test('the command line uses a running gateway, which sees its roster changes, and refuses a second one', async () => {
  const chat = new Slack();
  const gateway = await gatewayOn(chat, { killable: true });
  const { packs, hungProcesses } = workshop();
  await gateway.install(packs);

  await chat.say('ann', 'hang in there');
  const processes = await hungProcesses();
  expect((await gateway.cli(['task', 'status', '1', '--json'])).json.state).toBe('running');

  await gateway.cli(['expert', 'quarantine', 'hang']);
  await chat.post(/#1 is stopped/);
  await expect.poll(() => processes.filter(isAlive)).toEqual([]);
  expect((await gateway.cli(['task', 'wait', '1'])).status).toBe(1);

  expect(await gateway.cli(['start'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already running'),
  });
  expect(await gateway.stop()).toBe(0);
});

test("a command's own gateway makes way for start, and its task still ends", async () => {
  const { packs, letGo, starts } = workshop();
  const home = new Installation();
  await home.install(packs);

  const waiting = home.cli(['task', 'exec', '--json', 'diary handed over']);
  await until(() => starts().length > 0);
  await home.start();
  letGo();

  expect((await waiting).json).toMatchObject({ state: 'done', text: 'Entries: diary handed over' });
});

test('an expert is made, checked, installed, listed and exported', async () => {
  const home = new Installation();
  const cwd = folder(pack('asks', { permissions: { shell: true } }));

  await home.cli(['expert', 'new', 'fresh'], { cwd });
  expect((await home.cli(['expert', 'check', '.', '--json'], { cwd })).json.experts).toMatchObject([
    { id: 'asks', format: 'agent-skill', description: 'The asks expert.', admission: 'review' },
    { id: 'fresh', admission: 'pass', findings: [{ level: 'note' }] },
  ]);

  await home.cli(['expert', 'install', '.', '--activate'], { cwd });
  expect((await home.cli(['expert', 'list', '--json'])).json.experts).toEqual(
    expect.arrayContaining([
      { id: 'asks', state: 'pending', version: '1.0.0' },
      { id: 'fresh', state: 'active', version: '0.1.0' },
    ]),
  );

  await home.cli(['expert', 'export', 'fresh', 'copy'], { cwd });
  expect(readFileSync(join(cwd, 'copy/SKILL.md'))).toEqual(readFileSync(join(cwd, 'fresh/SKILL.md')));
});

test('route is a dry run over the roster or over cards, with the model only where it is needed', async () => {
  const model = await startModel({
    agent: () => calls('delegate', { expert: 'blog', reason: 'it is an essay' }),
  });
  const home = new Installation(model.config);

  expect((await home.cli(['route', 'An essay on otters', '--json', '--no-model'])).json.confident).toBe(
    false,
  );
  expect(model.requests.agent).toEqual([]);
  expect((await home.cli(['route', 'An essay on otters', '--json'])).json).toMatchObject({
    expert: 'blog',
    reason: 'it is an essay',
  });

  const cards = [
    '{"id":"rain","description":"Weather","examples":["明天会下雨吗"]}',
    '{"id":"bank","description":"Money"}',
  ];
  const file = join(folder({ 'cards.jsonl': `\ufeff${cards.join('\r\n')}\r\n` }), 'cards.jsonl');
  const input = '{"text":"明天下雨吗"}\nnot json\n{"text":"zzz"}\n';
  const { stdout, stderr } = await home.cli(['route', '--no-model', '--cards', file], { input });

  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { expert: 'rain', confident: true, candidates: [{ id: 'rain' }, { id: 'bank', score: 0 }] },
    { expert: null },
    { expert: null, confident: false, candidates: [] },
  ]);
  expect(stderr).toContain('line 2');
});

test.each([
  [['task', 'status', 'soon'], 2, /Expected a number/],
  [['expert', 'instal'], 2, /Did you mean install/],
  [['task', 'status', '7'], 1, /no task #7/],
  [['task', 'exec', '--expert', 'blgo', 'x'], 1, /Did you mean `blog`/],
  [['task', 'exec', 'what is the time'], 1, /SKILLMOE_MODEL/],
])('skillmoe %j exits with %i and one clear message', async (args, status, message) => {
  const result = await new Installation().cli(args);

  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test('an old Node is named', () => {
  const pretend =
    "Object.defineProperty(process.versions, 'node', { value: '18.20.0' }); await import('./bin/skillmoe.js')";
  const { status, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', pretend], {
    cwd: ROOT,
    encoding: 'utf8',
  });

  expect([status, stderr]).toEqual([
    1,
    expect.stringContaining('needs Node 20.19 or later, and this is Node 18.20.0'),
  ]);
});

test('an install that fails for want of a compiler says so', () => {
  const clone = folder({ 'package-lock.json': '{}', 'package.json': '{"type":"module"}' });
  cpSync(join(ROOT, 'scripts'), join(clone, 'scripts'), { recursive: true });

  const { status, stderr } = spawnSync(process.execPath, ['scripts/ready.js'], {
    cwd: clone,
    env: { PATH: clone },
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('lacks c++, make, python3')]);
});

test('a global install from a git URL, which npm cannot build, is told the way round', () => {
  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, 'scripts/ready.js')], {
    env: { npm_config_global: 'true', _PACOTE_NO_PREPARE_: 'git+file:///skillmoe' },
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([1, expect.stringContaining('npm pack')]);
});

test('the import rules catch an adapter that reaches into the core, and a room that imports one below it', () => {
  const cwd = folder({
    'adapters/slack/a.ts': "import { x } from '../../src/store/x.ts';",
    'src/store/x.ts': "import { y } from '../chat/y.ts';",
  });
  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, 'scripts/check-imports.js')], {
    cwd,
    encoding: 'utf8',
  });

  expect([status, stderr.trim().split('\n').length]).toEqual([1, 2]);
});
