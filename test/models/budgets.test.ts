import { expect, test } from 'vitest';
import { gatewayOn } from '../support/gateway.js';
import { calls, says, startModel } from '../support/model.js';
import { workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';

const costing = (reply) => ({
  ...reply,
  usage: { prompt_tokens: 900, completion_tokens: 100, total_tokens: 1000 },
});

/** An expert that never finishes: each call writes one more file, and takes 1,000 tokens that cost 1. */
async function setUp(budgets) {
  let files = 0;
  const model = await startModel({
    agent: () => costing(says('Hello.')),
    expert: () => costing(calls('write_file', { path: `part-${++files}.md`, content: 'text' })),
  });
  const models = { economy: [{ ...model.entry, price: { input: 1000, output: 1000 } }] };

  const chat = new Slack();
  const gateway = await gatewayOn(chat, {
    ...workshop(),
    config: { models, budgets, limits: { concurrentRuns: 1 } },
  });
  return { chat, model, gateway };
}

test('a task pauses at its budget, goes on when given more, and can be kept as it is', async () => {
  const { chat, model, gateway } = await setUp({ task: { money: 2 } });

  await chat.say('ann', 'Write a blog post about otters', { in: 'team', mention: true });
  const first = await chat.post(/#1 is paused.*budget of 2\.00/);
  expect(model.requests.expert).toHaveLength(2);

  await chat.click('bob', first, 'Add 1.00');
  await chat.post(/Only the person who asked/);
  await chat.click('ann', first, 'Add 1.00');
  const second = await chat.post(/budget of 3\.00/);

  await chat.click('ann', second, 'Keep what is done');
  expect((await chat.post(/unfinished.*3 files/)).footer).toMatch(
    /unchecked\nChecked: read back part-1.md, part-2.md, part-3.md[\s\S]*no budget was left/,
  );
  expect([model.requests.expert.length, model.requests.reviewer.length]).toEqual([3, 0]);

  const spend = { calls: 3, tokens: 3000, cost: 3 };
  expect((await gateway.cli(['usage', '--json'])).json).toEqual({
    days: 30,
    experts: [{ name: 'blog', ...spend }],
    models: [{ name: 'test-model', ...spend }],
    people: [{ name: 'slack:U0ANN', ...spend }],
  });
});

test("a person's daily budget stops only that person, the day's stops everyone, and neither stops what needs no model", async () => {
  const { chat, model } = await setUp({ person: { tokens: 2000 }, day: { tokens: 3000 } });

  await chat.say('ann', 'Write a blog post about otters');
  const paused = await chat.post(/#1 is paused.*your daily budget of 2,000 tokens/);
  await chat.click('ann', paused, 'Go on');
  await chat.post(/#1 is paused/, { after: paused });

  await chat.say('bob', 'Who is there?');
  await chat.post(/^Hello/);
  await chat.say('bob', 'And what is the time?');
  await chat.post(/team has reached its daily budget of 3,000 tokens/);
  expect([model.requests.expert.length, model.requests.agent.length]).toEqual([2, 1]);

  await chat.say('bob', 'echo for free');
  await chat.post(/Echo: echo for free/);
  await chat.say('admin', '/usage');
  await chat.post(/`blog`: 2,000 tokens in 2 calls, costing 2.00\n- the main agent: 1,000 tokens/);
});
