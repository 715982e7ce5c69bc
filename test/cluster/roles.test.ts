// Gateways and workers, each with a home of its own, and nothing between them but the database.

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { scriptedAgent } from '../support/agent.js';
import { Cluster } from '../support/cluster.js';
import { Feishu } from '../support/feishu.js';
import { folder, Installation, write } from '../support/gateway.js';
import { calls, says, startModel } from '../support/model.js';
import { opsExpert, working } from '../support/ops.js';
import { isAlive, pack, workshop } from '../support/packs.js';
import { createDatabase, PASSWORD } from '../support/postgres.js';
import { repository } from '../support/repository.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

const workspaces = ({ home }) => readdirSync(join(home, 'tasks')).filter((name) => name !== '.worker');

test('packs, files and results travel through the store, and a task stays with its workspace', async () => {
  const chat = new Feishu();
  const { packs, letGo, starts, hungProcesses } = workshop({
    files: pack('reader', { script: "console.log('It says ' + fs.readFileSync(brief.inputs[0], 'utf8'))" }),
  });
  const cluster = await Cluster.on(chat, { packs });
  const [gateway] = await Promise.all([cluster.add('gateway'), cluster.add('gateway')]);

  await chat.say('ann', '/ask diary one');
  await chat.post(/#1/);
  await chat.say('admin', '/health');
  await chat.post(/No worker is running/);

  const workers = await Promise.all([cluster.add('worker'), cluster.add('worker')]);
  await cluster.acquainted();
  await until(() => starts().length === 1);
  expect((await gateway.cli(['task', 'continue', '1', 'two', '--no-wait'])).status).toBe(0);
  letGo();
  await expect.poll(async () => (await gateway.api('/tasks/1')).text).toBe('Entries: one + two');

  for (const entry of ['three', 'four', 'five']) {
    await gateway.api('/tasks/1/continue', { text: entry });
    await gateway.api('/tasks/1/wait');
  }
  await chat.say('ann', '/undo 1');
  await chat.post(/Undid the last run of #1: `diary.txt`/);
  await gateway.api('/tasks/1/continue', { text: 'six' });
  expect((await gateway.api('/tasks/1/wait')).text).toBe('Entries: one + two + three + four + six');
  expect(cluster.members.flatMap(workspaces)).toEqual(['1']);

  await chat.say('bob', '/ask reader this', { file: { name: '数据.txt', bytes: Buffer.from('你好') } });
  await chat.post(/It says 你好/);

  await chat.say('cyd', '/ask hang on');
  const pids = await hungProcesses();
  await chat.say('cyd', '/stop');
  await until(() => !pids.some(isAlive));

  await chat.say('admin', '/health');
  await chat.post(/(worker `?\w+`? on \S+: up[\s\S]*){2}/);

  expect((await gateway.cli(['memory', 'forget', `feishu:${chat.person('ann')}`])).status).toBe(0);
  await until(() => workers.every(({ home }) => !existsSync(join(home, 'tasks/1'))));
  expect(cluster.output).not.toMatch(/"level":(50|"error")/);
});

test('an approval, steering and a change of roster reach the worker that needs them', async () => {
  const chat = new Slack();
  const { packs, service, restarts } = opsExpert();
  const restart = calls('host_change', { command: `${service} restart web` });

  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const model = await startModel({
    expert: async (request) => {
      if (/BLUE/.test(request.all)) return says('Made it blue.');
      if (/paint/.test(request.all)) await held;
      return working(restart)(request);
    },
  });

  const cluster = await Cluster.on(chat, { packs, config: model.config });
  const [, worker] = await Promise.all([cluster.add('gateway'), cluster.add('worker')]);
  await cluster.acquainted();

  await chat.say('ann', '/ask ops restart it', { in: 'team', mention: true });
  await chat.click('admin', await chat.post(/needs approval/, { chat: chat.dm('admin') }), 'Approve');
  await chat.post(/Finished/, { chat: chat.group('team') });
  expect(restarts()).toEqual(['web']);

  await chat.say('bob', '/ask ops paint it');
  await until(() => model.requests.expert.some(({ all }) => /paint/.test(all)));
  await cluster.members[0].api('/tasks/2/continue', { text: 'BLUE, please' });
  release();
  await chat.post(/Made it blue/);

  const { packs: more, hungProcesses } = workshop();
  await worker.install(more);
  await chat.say('cyd', '/ask hang on');
  const pids = await hungProcesses();
  await chat.say('admin', '/experts quarantine hang');
  await chat.post(/out of service/, { chat: chat.dm('cyd') });
  await until(() => !pids.some(isAlive));
});

test('a task that needs a repository or an agent goes to the worker that has it', async () => {
  const chat = new Slack();
  const packs = folder({
    ...pack('lister', {
      script: "console.log('Files: ' + fs.readdirSync('.').filter((name) => name[0] !== '.'))",
    }),
    ...pack('dev'),
    ...pack('idle'),
  });
  const experts = { dev: { executor: { acp: 'toy' } }, idle: { executor: { acp: 'absent' } } };
  const cluster = await Cluster.on(chat, { packs, config: { experts } });
  const repos = {
    sums: { path: repository({ 'sum.js': '' }).path, experts: ['lister'] },
    unused: { path: 'https://bot:dummy-token@127.0.0.1/unused.git', experts: ['idle'] },
  };
  const agents = { toy: scriptedAgent(({ say }) => say('The agent answers.')) };

  const [gateway, plain, withRepo, withAgent] = await Promise.all([
    cluster.add('gateway'),
    cluster.add('worker'),
    cluster.add('worker', { repos }),
    cluster.add('worker', { agents }),
  ]);
  await cluster.acquainted();

  const exec = async (expert) =>
    gateway.api(`/tasks/${(await gateway.api('/tasks', { expert, text: 'Go' })).id}/wait`);
  for (let round = 0; round < 3; round++) {
    expect((await exec('lister')).text).toBe('Files: sum.js');
    expect((await exec('dev')).text).toBe('The agent answers.');
  }
  expect([plain, withRepo, withAgent].map(workspaces)).toEqual([[], ['1', '3', '5'], ['2', '4', '6']]);

  expect(String(await cluster.column('select offer from crew'))).toContain('https://127.0.0.1/unused.git');

  await chat.say('ann', '/ask idle now');
  await chat.post(/absent/);
  expect(await cluster.column('select id from tasks')).toHaveLength(6);

  // No other worker will do, so the task waits for this one.
  await withRepo.stop();
  await chat.say('ann', '/ask lister again');
  await until(() => chat.matching(/waiting for the worker/).length > 0, undefined, 60_000);
  await withRepo.start();
  await chat.post(/Files: sum.js/);
});

test('a run that neither of two workers can do as well as they said is not passed back and forth', async () => {
  const config = {
    agents: { toy: scriptedAgent(({ say }) => say('The agent answers.')) },
    experts: { dev: { executor: { acp: 'toy' } } },
  };
  const cluster = await Cluster.on([], { packs: folder(pack('dev')), config });
  const [worker] = await Promise.all([cluster.add('worker'), cluster.add('worker')]);
  await cluster.acquainted();

  // With no sandbox, nothing holds an agent to a trial's limits.
  await worker.api('/tasks', { expert: 'dev', text: 'Go', trial: true });
  expect((await worker.api('/tasks/1/wait?seconds=20')).state).toBe('failed');
});

test('a command leaves its task to a running worker, but does not count on another command', async () => {
  const { packs, letGo, starts } = workshop();
  const cluster = await Cluster.on([], { packs });
  const exec = (...words) => new Installation(cluster.config).cli(['task', 'exec', '--expert', ...words]);

  const first = exec('diary', 'one');
  await until(() => starts().length === 1);
  const second = exec('diary', 'two');
  await until(async () => (await cluster.column('select id from crew')).length === 2);
  letGo();
  expect([(await first).status, (await second).status]).toEqual([0, 0]);

  await cluster.add('worker');
  expect((await exec('echo', '--no-wait', 'three')).stderr).not.toContain('No gateway');
});

test('every gateway prints the same pairing code, and any of them takes it', async () => {
  const chat = new Slack();
  const cluster = await Cluster.on(chat, { config: { access: {} } });
  const [first, second] = await Promise.all([cluster.add('gateway'), cluster.add('gateway')]);

  const [, code] = /Pairing code: (\S+)/.exec(first.output);
  expect(second.output).toContain(code);
  await first.stop();

  await chat.say('olive', code);
  await chat.post(/Paired/);
  await chat.say('mallory', code);
  await chat.post(/code/, { chat: chat.dm('mallory') });
  expect(await cluster.column('select subject from members')).toEqual([`slack:${chat.person('olive')}`]);
});

test('a role with no shared store, and a database that cannot be opened, are each named', async () => {
  const alone = await new Installation({ database: undefined }).cli(['start', '--role', 'worker']);
  expect([alone.status, alone.stderr]).toEqual([1, expect.stringMatching(/database: postgres/)]);

  const database = `${new Installation().database}_missing`;
  const { status, stderr } = await new Installation({ database }).cli(['start']);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^database: cannot open .*does not exist/)]);
  expect(stderr).not.toContain(PASSWORD);
});

test('a home that is pointed at another database keeps its workspaces, out of the way', async () => {
  const installation = new Installation();
  await installation.cli(['task', 'exec', '--expert', 'health-report', 'now']);
  expect(workspaces(installation)).toEqual(['1']);

  write(installation.home, {
    'config.yaml': `{ server: { port: 0 }, database: "${createDatabase(inject('postgres'))}" }`,
  });
  await installation.start();

  const backups = join(installation.home, 'backups');
  expect(workspaces(installation)).toEqual([]);
  expect(readdirSync(join(backups, readdirSync(backups)[0]))).toContain('1');
});
