import { expect, test } from 'vitest';
import { nextTry } from '../../src/tasks/outage.ts';
import { gatewayOn } from '../support/gateway.js';
import { says, startModel } from '../support/model.js';
import { workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';

const DOWN = { error: { message: 'overloaded' }, status: 503 };

test('with every model down, requests are saved, each chat is told once, and all are answered after a restart', async () => {
  const model = await startModel({ agent: () => DOWN, expert: () => DOWN, reviewer: () => DOWN });
  const chat = new Slack();
  const gateway = await gatewayOn(chat, {
    killable: true,
    ...workshop(),
    config: { ...model.config, limits: { concurrentRuns: 1 } },
  });

  await chat.say('ann', 'First question?');
  await chat.post(/No model is responding.*saved your message.*15 minutes/, { chat: chat.dm('ann') });
  await chat.say('ann', 'Second question?');
  await chat.say('bob', 'Write a blog post about otters');
  await chat.post(/No model is responding.*#1 is saved/, { chat: chat.dm('bob') });

  // Neither holds its conversation or a run slot, and a result does not wait for its reviewer.
  await chat.say('ann', 'echo meanwhile');
  expect((await chat.post(/Echo: echo meanwhile/)).footer).toContain('unchecked');

  await chat.say('admin', '/health');
  await chat.post(/test-model: \*\*failing\*\*. HTTP 503[\s\S]*2 messages saved/);

  await chat.say('cyd', 'Third question?');
  await chat.post(/saved your message/, { chat: chat.dm('cyd') });
  await chat.say('cyd', 'stop');
  await chat.post(/^Stopped/);

  const thread = await chat.say('dan', 'note: a thread', { in: 'team', mention: true });
  await chat.say('dan', 'And with no mention?', { replyTo: thread });
  await chat.say('eve', 'Fourth question?');
  await chat.post(/saved your message/, { chat: chat.dm('eve') });
  await chat.say('eve', '/new');
  await chat.post(/dropped what I had not yet answered/);

  await gateway.stop('SIGKILL');
  model.agent = ({ last }) => says(`Answer to: ${last}`);
  model.expert = () => says('The post.');
  await gateway.start();

  await chat.post(/The post/);
  await chat.post(/Answer to: Second/);
  expect(chat.matching(/Answer to/, { chat: chat.dm('ann') }).map(({ text }) => text)).toEqual([
    'Answer to: First question?',
    'Answer to: Second question?',
  ]);
  await chat.post(/Answer to: dan: And with no mention/, { thread: thread.id });
  expect([chat.matching(/No model is responding/).length, chat.matching(/Answer to/).length]).toEqual([4, 3]);
});

test('retries stop after a quarter of an hour, with one last try at its end', () => {
  expect([
    nextTry(0, 0, 0),
    nextTry(0, 30_000, 60_000),
    nextTry(0, 30_000, 890_000),
    nextTry(0, 30_000, 900_000),
  ]).toEqual([1000, 30_000, 10_000, undefined]);
});

test('a model that only ever writes plain text still answers, and its promise becomes a button that works', async () => {
  const model = await startModel({
    agent: () => says("I'll hand this to the generalist expert."),
    expert: () => says('Here is the plan.'),
  });
  const chat = new Slack();
  await gatewayOn(chat, { config: model.config });

  await chat.say('ann', 'Sort out our office move');
  await chat.click('ann', await chat.post(/nothing was started/), 'Send to Generalist');

  await chat.post(/Here is the plan/);
  expect(model.requests.expert[0].last).toContain('Sort out our office move');
});
