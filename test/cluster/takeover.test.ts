// A worker dies, or freezes, with a run in its hands.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Cluster } from '../support/cluster.js';
import { folder } from '../support/gateway.js';
import { calls, says, startModel } from '../support/model.js';
import { opsExpert } from '../support/ops.js';
import { pack, workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { bySteps, meeting, plans } from '../support/team.js';
import { until } from '../support/until.js';

const TAKEOVER_MS = 90_000;

const eventually = (chat, pattern) => until(() => chat.matching(pattern)[0], undefined, TAKEOVER_MS);

test("a frozen worker's run is taken over, and the worker can write nothing once it thaws", async () => {
  const chat = new Slack();
  const { packs, letGo, starts } = workshop();
  const cluster = await Cluster.on(chat, { packs });
  const [gateway, frozen] = await Promise.all([cluster.add('gateway'), cluster.add('worker')]);

  await chat.say('ann', '/ask diary one');
  await until(() => starts().length === 1);
  frozen.process.kill('SIGSTOP');
  const heir = await cluster.add('worker');

  await eventually(chat, /#1 lost its workspace, so it starts again/);
  await until(() => starts().length === 2);

  // Both programs now end, and the first worker wakes up with a result in hand.
  heir.process.kill('SIGSTOP');
  letGo();
  frozen.process.kill('SIGCONT');
  const thawed = Date.now();
  await until(
    async () => (await cluster.column('select id from crew where seen_at > $1', thawed + 1000)).length === 2,
  );
  expect((await gateway.api('/tasks/1')).state).toBe('running');

  heir.process.kill('SIGCONT');
  await eventually(chat, /Entries: one\b/);

  // The heir dies in its turn. What it delivered is in the next workspace.
  await heir.stop('SIGKILL');
  await chat.say('ann', '/undo 1');
  await eventually(chat, /workspace of #1 is on a worker that does not answer/);
  await gateway.api('/tasks/1/continue', { text: 'two' });
  expect((await gateway.api('/tasks/1/wait')).text).toBe('Entries: one + two');
  expect(chat.matching(/Entries/)).toHaveLength(1);
});

test('what a dead worker did outside is not done again by the next', async () => {
  const chat = new Slack();
  const { packs, service, restarts } = opsExpert();
  const model = await startModel({
    expert: ({ all, last }) => {
      if (/Read back/.test(last)) return new Promise(() => {});
      return /restart/.test(all)
        ? calls('host_change', { command: `${service} restart ${/slow one/.test(all) ? 'slow' : 'web'}` })
        : says('Nothing to do.');
    },
  });
  const cluster = await Cluster.on(chat, { packs, config: model.config });
  const [gateway, doomed] = await Promise.all([cluster.add('gateway'), cluster.add('worker')]);

  for (const [at, which] of ['web one', 'slow one'].entries()) {
    await chat.say('admin', `/ask ops restart the ${which}`);
    await gateway.api(`/tasks/${at + 1}/wait`);
    await chat.click('admin', await chat.post(new RegExp(`#${at + 1}.*needs approval`)), 'Approve');
    await until(() => restarts().length === at + 1);
  }
  await until(() => model.requests.expert.some(({ last }) => /Read back/.test(last)));

  await doomed.stop('SIGKILL');
  await cluster.add('worker');

  await eventually(chat, /#1 failed. Its workspace was lost after it had acted outside[\s\S]*restart web/);
  expect((await gateway.api('/tasks/2/wait')).state).toBe('interrupted');
  expect(restarts()).toEqual(['web', 'slow']);
});

test("a plan's step starts over with its question and answer, and undo says what it could not reach", async () => {
  const chat = new Slack();
  const together = meeting(2);
  const writes = (name) => calls('write_file', { path: `${name}.txt`, content: name });
  const team = bySteps({
    wall: ({ made }) => (made === 0 ? together(writes('wall')) : 'Built.'),
    roof: ({ made }) => (made === 0 ? together(writes('roof')) : 'Laid.'),
    door: ({ brief, made }) => {
      if (!/blue/.test(brief)) return calls('ask_user', { question: 'Which colour?' });
      return made === 0 ? writes('door') : 'Painted.';
    },
  });
  const step = (id, needs) => ({ id, by: 'maker', goal: `Do the ${id}`, needs });
  const steps = [step('wall'), step('roof'), step('door', ['wall', 'roof'])];
  const model = await startModel({ agent: plans(steps), expert: team.expert });

  const config = { ...model.config, limits: { concurrentRuns: 1 } };
  const cluster = await Cluster.on(chat, { packs: folder(pack('maker')), config });
  const [, ...workers] = await Promise.all(['gateway', 'worker', 'worker'].map((role) => cluster.add(role)));

  await chat.say('ann', 'Please get the whole thing sorted out');
  await chat.post(/Which colour/);
  await workers.find(({ home }) => existsSync(join(home, 'tasks/4'))).stop();
  await cluster.column('delete from crew where id = (select worker from tasks where id = 4)');

  await chat.say('ann', 'blue');
  await eventually(chat, /door.* in #1 lost its workspace/);
  await chat.post(/Painted/);
  expect(team.of('door').at(-1).brief).toContain('Which colour?');

  await chat.say('ann', '/undo 1');
  await chat.post(
    /Undid .*door.txt[\s\S]*workspace of .*(wall|roof).* in #1 is on a worker that does not answer/,
  );
});

test('a gateway that froze while sending takes its copy back, once another has sent the message', async () => {
  const chat = new Slack();
  const cluster = await Cluster.on(chat);
  const frozen = await cluster.add('gateway');

  const route = chat.route.bind(chat);
  let arrive;
  chat.route = (request) => {
    const { name, run } = route(request);
    if (name !== 'send' || arrive) return { name, run };

    frozen.process.kill('SIGSTOP');
    const onItsWay = new Promise((resolve) => {
      arrive = resolve;
    });
    return { name, run: (bytes) => onItsWay.then(() => run(bytes)) };
  };

  await chat.say('ann', '/tasks');
  await until(() => arrive);
  await cluster.add('gateway');
  const sent = await eventually(chat, /./);
  await until(async () => (await cluster.column('select message_id from posts')).length === 1);

  arrive();
  await until(() => chat.posts.length === 2);
  frozen.process.kill('SIGCONT');
  await expect.poll(() => chat.posts).toEqual([sent]);
});
