import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sweep } from '../../src/tasks/retention.ts';
import { folder, gatewayOn, write } from '../support/gateway.js';
import { calls, says, startModel } from '../support/model.js';
import { withOps } from '../support/ops.js';
import { pack } from '../support/packs.js';
import { quickRooms } from '../support/rooms.js';
import { Slack } from '../support/slack.js';
import { storeOf } from '../support/store.js';
import { bySteps, gate, plans, swarm } from '../support/team.js';
import { until } from '../support/until.js';

const ASK = 'Please get the whole thing sorted out';
const IN_TURN = '## 1\n- **Executor**: one, then two';
const step = (id, more) => ({ id, by: 'maker', goal: `Do the ${id}`, ...more });

async function teamOf(steps, scripts, { experts, ...roles } = {}) {
  const team = bySteps(scripts);
  const model = await startModel({ agent: plans(steps), expert: team.expert, ...roles });
  const rooms = await quickRooms(
    { ...model.config, access: { policy: 'open', admins: ['quick:admin'] } },
    folder({ ...pack('maker'), ...pack('critic'), ...experts }),
  );
  const post = (pattern) =>
    until(() => rooms.posts.find(({ text, footer }) => pattern.test(`${text}\n${footer}`)));
  return { ...rooms, ...team, model, post };
}

test('approvals come one at a time across a kill, and a step that was cut off is dropped alone', async () => {
  const chat = new Slack();
  const [door, roof] = [gate(), gate()];
  const steps = ['slow', 'door', 'roof'].map((id) => step(id, { by: 'ops' }));

  const expert = (service) => {
    const restart = (name, send) => (call) =>
      call.made === 0
        ? send(calls('host_change', { command: `${service} restart ${name}` }))
        : `The ${name} is ${/Not done/.test(call.last) ? 'not done' : 'done'}.`;
    return bySteps({
      slow: restart('slow', (reply) => reply),
      door: restart('door', door.hold),
      roof: restart('roof', roof.hold),
    }).expert;
  };
  const { gateway, model, restarts } = await withOps(chat, expert, { killable: true });
  const stateOf = async (task) => (await gateway.api(`/tasks/${task}`)).state;
  model.agent = plans(steps);

  await chat.say('admin', ASK);
  await chat.post(/needs approval[\s\S]*restart slow/);
  for (const [at, held] of [door, roof].entries()) {
    held.open();
    await until(async () => (await stateOf(3 + at)) === 'waiting');
  }
  await chat.say('admin', '/result 4');
  await chat.post(/^#4 ops \(roof\): waiting/);
  expect(chat.matching(/needs approval/)).toHaveLength(1);

  await chat.say('admin', 'approve');
  await chat.post(/needs approval[\s\S]*restart door/);
  await until(() => restarts().length === 1);
  await gateway.stop('SIGKILL');
  await gateway.start();

  await until(async () => (await stateOf(2)) === 'interrupted');
  expect(await gateway.api('/tasks/1/approve', {})).toMatchObject({ id: 1 });
  await chat.click('admin', await chat.post(/cannot tell[\s\S]*drops only ops \(slow\)/), 'Drop');
  await chat.post(/Step #2 is stopped, and #1 goes on/);
  await chat.click('admin', await chat.post(/needs approval[\s\S]*restart roof/), 'Deny');

  await chat.post(/ops \(slow\): [\s\S]*The door is done[\s\S]*The roof is not done/);
  expect(restarts()).toEqual(['slow', 'door']);
  expect((await gateway.cli(['task', 'wait', '1'])).stdout).toContain('#1 team · done · partial');
});

test('a question that expires, an outage and a removed expert each cost only their own step', async () => {
  const first = gate();
  const { send, say, post, wake } = await teamOf(
    [step('a'), step('b', { by: 'critic', needs: ['a'] }), step('c'), step('d')],
    {
      a: () => first.hold('A start.'),
      c: calls('ask_user', { question: 'Which?' }),
      d: { error: { message: 'Busy' }, status: 503 },
    },
  );
  await send('ann', ASK);
  await Promise.all([first.reached, post(/Which\?/), post(/maker \(d\) waiting for a model/)]);

  await send('ann', '/wrong 4 critic');
  await post(/#4 is a step of #1/);
  await send('admin', '/experts remove critic');
  await post(/`critic` is removed/);

  first.open();
  await say('ann', '/stop 4');
  await wake('expiry', 1);

  expect((await post(/Not done/)).text).toMatch(
    /critic has been removed[\s\S]*\(c\): Its question got no answer[\s\S]*\(d\): it was stopped[\s\S]*A start/,
  );
});

test('the time for which the gateway is down is not counted against a team', async () => {
  const [chat, slow] = [new Slack(), gate()];
  const model = await startModel({
    expert: bySteps({ one: () => slow.hold('First.'), two: 'Second.' }).expert,
  });
  const packs = folder(
    swarm('duo', ['one', 'two'], { workflow: IN_TURN, bind: '- total_wall_clock_budget: 5 min' }),
  );
  const gateway = await gatewayOn(chat, { packs, config: model.config, killable: true });

  await gateway.cli(['task', 'exec', '--expert', 'duo', '--no-wait', 'Begin']);
  await slow.reached;
  await gateway.stop('SIGKILL');

  const { db } = await storeOf(gateway);
  const { team } = await db.selectFrom('runs').select('team').where('id', '=', 1).executeTakeFirst();
  const anHourOld = JSON.stringify({ ...JSON.parse(team), workingSince: Date.now() - 3_600_000 });
  await db.updateTable('runs').set({ team: anHourOld }).where('id', '=', 1).execute();

  slow.open();
  const { json } = await gateway.cli(['task', 'wait', '1', '--json']);
  expect(json).toMatchObject({ verdict: 'reviewed', text: '**two**\n\nSecond.' });
});

test('a team on a quiet schedule speaks only when there is something to say', async () => {
  let found = 'NOTHING TO REPORT. It is fine.';
  const booking = { request: 'Look at the disk', expert: 'duo', every_minutes: 60, quiet: true };
  const { say, db, wake, posts, of } = await teamOf(
    [],
    { one: 'I have looked.', two: () => found },
    { experts: swarm('duo', ['one', 'two'], { workflow: IN_TURN }), agent: () => calls('schedule', booking) },
  );
  await say('ann', 'Could you have the duo team keep an eye on the disk every hour?');

  async function fire() {
    const before = posts.length;
    await db.updateTable('schedules').set({ next_at: Date.now() }).execute();
    await wake('schedule', 1);
    return posts.slice(before).map(({ text }) => text);
  }
  expect(await fire()).toEqual([]);
  found = 'It is nearly full.';
  expect(await fire()).toEqual(['**two**\n\nIt is nearly full.']);

  await say('ann', '/continue 4 Say more');
  expect(of('two').map(({ brief }) => brief.includes('nobody is there'))).toEqual([true, true, false]);
});

test('a team of programs needs no model, and one that is told more keeps its inputs', async () => {
  const signals = folder();
  const at = (name) => JSON.stringify(join(signals, name));
  const roles = [
    { id: 'one', expert: 'counter' },
    { id: 'two', expert: 'teller' },
  ];
  const packs = folder({
    ...swarm('duo', roles, { workflow: IN_TURN }),
    ...pack('counter', { script: "console.log('Many sheep.')" }),
    ...pack('teller', {
      script: `
        fs.writeFileSync(${at('begun')}, '');
        while (!fs.existsSync(${at('go')})) await new Promise((resolve) => setTimeout(resolve, 20));
        console.log(/result of one.*\\n(.*)/.exec(brief.background)?.[1], brief.request.split('\\n').at(-1));`,
    }),
  });
  const { send, posts, db } = await quickRooms({}, packs);

  await send('ann', '/ask duo Count them');
  await until(() => existsSync(join(signals, 'begun')));
  await send('ann', '/continue 1 Aloud');
  await until(async () => (await db.selectFrom('steering').select('id').execute()).length === 2);
  write(signals, { go: '' });

  await expect.poll(() => posts.map(({ text }) => text)).toContain('**teller**\n\nMany sheep. Aloud');
});

test('a plan outlives the forgetting of someone who added to it, and goes whole with its own person', async () => {
  const { say, db, home } = await teamOf([step('a'), step('b', { needs: ['a'] })], {
    a: 'A start.',
    b: 'An end.',
  });
  const thread = { group: 'club', thread: 'one' };

  await say('ann', ASK, thread);
  await say('bob', '/continue 1 Add a walrus', thread);
  await say('bob', '/forget me confirm bob');

  expect(JSON.stringify(await db.selectFrom('runs').selectAll().execute())).not.toContain('walrus');
  expect(await say('ann', '/continue 1 Make it shorter', thread)).toContain('An end.');

  await say('ann', '/forget me confirm ann');
  expect([await db.selectFrom('runs').select('id').execute(), readdirSync(home.tasks)]).toEqual([[], []]);
});

test('an outcome that the main agent took from the chat does not reach a new team', async () => {
  const outcomes = ['zorblax', 'no'];
  const { say, model } = await teamOf(
    [step('a', { outcomes }), step('b', { by: 'critic', when: { step: 'a', is: ['no'] } })],
    { a: 'It is not.\nOutcome: no', b: 'An end.' },
    { generaliser: () => says('{}') },
  );
  await say('ann', ASK);
  expect(await say('admin', '/team')).not.toContain('pending');

  model.agent = plans([
    step('a', { outcomes: ['yes', 'no'] }),
    step('b', { by: 'critic', when: { step: 'a', is: ['no'] } }),
  ]);
  await say('ann', ASK);
  expect(await say('admin', '/team')).toContain('pending');
});

test('each step asks for its own grant, though another has asked for the same', async () => {
  const path = join(folder({ 'notes.txt': 'Sound notes.' }), 'notes.txt');
  const [early, late] = [gate(), gate()];
  const reads = (held) => (call) => (call.made === 0 ? held.hold(calls('read_file', { path })) : 'Read.');
  const { send, post } = await teamOf([step('a'), step('b', { by: 'critic' })], {
    a: reads(late),
    b: reads(early),
  });

  early.open();
  await send('ann', ASK);
  await post(/critic.*has not been granted/);
  late.open();
  await post(/maker waiting for a permission/);
});

test("a team learns nothing from a retry or from a bystander's words, and goes on after a rebuild", async () => {
  const slow = gate();
  const { send, say, post, model, of } = await teamOf(
    [],
    { one: () => slow.hold('First.'), two: 'Second.', editor: 'Edited.' },
    {
      experts: swarm('duo', ['one', 'two'], { workflow: IN_TURN }),
      observer: () => says('{"secondJobs": [{"role": "two", "job": "editor"}]}'),
      dispatcher: () => says('{"steps": [1]}'),
    },
  );
  const thread = { group: 'club', thread: 'one' };

  await send('ann', '/ask duo Begin', thread);
  await slow.reached;
  await send('bob', '/continue 1 Add a walrus', thread);
  await post(/Added to #1/);
  slow.open();
  await post(/Second/);
  await say('ann', '/tasks');
  await say('ann', '/retry 1', thread);

  await say('admin', /`(\/team .* confirm \w+)`/.exec(await say('admin', '/team rebuild duo'))[1]);
  expect(await say('ann', '/continue 1 Make it shorter', thread)).toMatch(/Second[\s\S]*Edited/);
  expect(of('two').at(-1).system).toContain('Leave this to editor');
  expect(model.requests.observer.map(({ last }) => JSON.parse(last).said)).toEqual([
    [],
    [],
    ['Make it shorter'],
  ]);
});

test('a team that is quarantined stops with all its steps, and retention then takes them all', async () => {
  const slow = gate();
  const { send, say, post, db, home } = await teamOf(
    [],
    { one: 'First.', two: () => slow.hold() },
    { experts: swarm('duo', ['one', 'two'], { workflow: IN_TURN }) },
  );
  const later = () => sweep(db, home, 1, Date.now() + 2 * 86_400_000);

  await send('ann', '/ask duo Begin');
  await slow.reached;
  await later();
  expect(readdirSync(home.tasks)).toEqual(['2', '3']);

  expect(await say('admin', '/experts quarantine duo It lies')).toContain('Stopped #1,');
  await post(/#1 is stopped. An admin has taken duo out of service/);

  await later();
  expect([await db.selectFrom('runs').select('id').execute(), readdirSync(home.tasks)]).toEqual([[], []]);
});
