import { existsSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openCore } from '../../src/app/core.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { WORDS } from '../../src/outbox/wording.ts';
import { learn, learntExamples, MOST_FOR_AN_EXPERT } from '../../src/routing/learnt.ts';
import { silent } from '../support/adapter.js';
import { Feishu } from '../support/feishu.js';
import { folder, gatewayOn } from '../support/gateway.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { rosterWith } from '../support/roster.js';
import { until } from '../support/until.js';

const script = "console.log('Answered.')";
const packs = () =>
  folder({ ...pack('payroll', { script, triggers: ['payslip'] }), ...pack('leave', { script }) });
const origin = { scope: 'slack:D1', author: 'slack:U1', address: {} };
const teach = (db, expert, text, task = 1) => learn(db, { origin, task, expert, text, kind: 'confirmed' });

async function setUp(scripts) {
  const chat = new Feishu();
  const model = await startModel(scripts);
  await gatewayOn(chat, { packs: packs(), config: model.config });

  const ask = async (name, text, answer) => {
    const after = chat.posts.at(-1);
    await chat.say(name, text);
    return chat.post(answer, { after, chat: chat.dm(name) });
  };
  return { chat, model, ask };
}

test("a model's route that passed review is learnt, needs no model next time, and its words are shown to nobody", async () => {
  const { model, ask, chat } = await setUp({
    agent: () => calls('delegate', { expert: 'payroll', reason: '工资的事' }),
  });

  await ask('ann', '我这个月的公积金扣了多少 机密', /Answered/);
  await ask('bob', '我这个月的公积金扣了多少', /交给「payroll」：这类请求通常由它处理/);
  expect(model.requests.agent).toHaveLength(1);

  await ask('admin', '/experts learnt payroll', /learnt 1 request for `payroll`: #1/);
  await ask('admin', '/experts payroll', /payroll/);
  await ask('cyd', '随便聊聊', /Answered/);
  expect(JSON.stringify([chat.posts.map(({ text }) => text), model.requests.agent.slice(1)])).not.toContain(
    '机密',
  );

  await ask('admin', '/experts forget payroll all', /Forgot \d/);
  await ask('admin', '/route 我这个月的公积金扣了多少', /the model would decide/);
});

test('the router learns from its own route only once it is thanked, and Wrong expert moves the task and the next one', async () => {
  const { chat, ask } = await setUp();

  await ask('ann', 'payslip for last month', /Answered/);
  await ask('admin', '/experts learnt payroll', /learnt nothing/);
  await chat.say('ann', 'thanks');
  await until(() => chat.reactions.length > 0);
  await ask('admin', '/experts learnt payroll', /learnt 1 request/);

  await ask('ann', '/wrong 1 leave', /Sending to \*\*leave\*\*: it takes over from #1/);
  await ask('bob', 'payslip for last month', /Sending to \*\*leave/);
  await ask('admin', '/experts learnt payroll', /learnt nothing/);
});

test('what is learnt is bounded, and is left out of an export', async () => {
  const { install, store, exported, expert } = await rosterWith(pack('it'));
  await install({ activate: true });

  for (let at = 0; at <= MOST_FOR_AN_EXPERT; at++)
    await teach(store.db, 'it', `PRIVATE request number ${at}`, at);
  await teach(store.db, 'it', 'do it');

  expect((await learntExamples(store.db)).map(({ task }) => task)).toEqual(
    Array.from({ length: MOST_FOR_AN_EXPERT }, (_, at) => at + 1),
  );
  expect((await exported(expert())).map(({ bytes }) => bytes).join()).not.toContain('PRIVATE');
});

test('a large index is built on a thread and saved, and an example counts before the next build', async () => {
  const examples = (subject) =>
    Array.from({ length: 120 }, (_, at) => `${subject} request ${'abcdefghij'[at % 10]}${at}`);
  const { install, home, database, store, indexer, dispatcher, routed } = await rosterWith({
    ...pack('boats', { examples: examples('harbour mooring') }),
    ...pack('bees', { examples: examples('hive honey') }),
  });
  await install({ activate: true });
  expect(await routed('honey from the hive')).toBe('bees');

  const reopened = async () => {
    const core = await openCore(home, configSchema.parse({ database }), silent);
    const { choice } = await core.dispatcher.dispatch('a mooring in the harbour', 'slack:U1');
    await core.store.close();
    return choice?.expert.card.id;
  };
  const savedAt = statSync(home.routing).mtimeMs;
  expect([await reopened(), statSync(home.routing).mtimeMs]).toEqual(['boats', savedAt]);

  writeFileSync(home.routing, 'cut off');
  expect([await reopened(), existsSync(home.routing)]).toEqual(['boats', true]);

  const { index } = (await indexer.current()).router;
  dispatcher.hurried = true;
  await teach(store.db, 'bees', 'a swarm has settled on the harbour mooring');

  const { choice } = await dispatcher.dispatch('a swarm has settled on the harbour mooring', 'slack:U1');
  expect([choice.expert.card.id, choice.reason(WORDS.en)]).toEqual([
    'bees',
    'it takes requests of this kind',
  ]);
  expect((await indexer.current()).router.index).toBe(index);
  await indexer.close();
});

test('an answer to the bot is not learnt, and nor is a disputed route, even with thanks', async () => {
  const agent = inTurn(
    says('Shall I look at payroll?'),
    calls('delegate', { expert: 'payroll', reason: 'pay' }),
  );
  const { chat, ask } = await setUp({ agent });

  await ask('ann', 'something seems off', /Shall I/);
  await ask('ann', 'that would be lovely', /Answered/);

  await ask('bob', 'payslip for last month', /Answered/);
  await ask('bob', '/wrong 2', /Who should/);
  await chat.say('bob', 'thanks');
  await until(() => chat.reactions.length > 0);
  await ask('admin', '/experts learnt payroll', /learnt nothing/);
});
