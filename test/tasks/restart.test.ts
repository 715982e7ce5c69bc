import { describe, expect, test } from 'vitest';
import { gatewayOn, PLATFORMS } from '../support/gateway.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { isAlive, workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

describe.each(PLATFORMS)('%s', (_, create) => {
  test('across kill -9, redelivery and /new, a request has one announcement and one result', async () => {
    const chat = create();
    const { packs, letGo, starts } = workshop();
    const gateway = await gatewayOn(chat, { killable: true, packs });

    const request = await chat.say('ann', 'diary once', { in: 'team', mention: true });
    await gateway.stop('SIGKILL');
    await gateway.start();
    await until(() => starts().length > 0);

    await chat.say('ann', '/new', { replyTo: request });
    await chat.post(/new conversation/);
    await gateway.stop('SIGKILL');
    await gateway.start();
    expect(await request.deliver()).toBe(true);

    letGo();
    await chat.post(/\[file diary.txt\]/, { thread: request.id });
    expect(chat.matching(/Sending to/)).toHaveLength(1);
    expect(chat.matching(/Entries: diary once$/m)).toHaveLength(1);
  });

  test('a lost response, a 429 and a 500 each delay a message without repeating it', async () => {
    const chat = create();
    await gatewayOn(chat, workshop());
    for (const fault of ['lose', 429, 500]) chat.failNext('send', fault);

    await chat.say('ann', 'echo through the storm', { in: 'team', mention: true });
    await chat.post(/Echo/);
    expect(chat.posts.map(({ text }) => text)).toEqual([
      expect.stringMatching(/Sending to/),
      expect.stringMatching(/Echo/),
    ]);
  });

  test('a dropped connection is made again', async () => {
    const chat = create();
    await gatewayOn(chat);

    chat.failNext('connect', 500);
    chat.dropSockets();
    await chat.say('admin', '/health');
    await chat.post(/connected, 1 reconnect/);
  });
});

test('a killed gateway leaves no program running, and gives up a run that keeps dying with it', async () => {
  const chat = new Slack();
  const { packs, starts, hungProcesses } = workshop();
  const gateway = await gatewayOn(chat, { killable: true, packs });

  await chat.say('bob', 'diary doomed');
  await chat.say('ann', 'hang on');
  const processes = await hungProcesses();

  for (let deaths = 1; deaths <= 4; deaths++) {
    await until(() => starts().length === deaths);
    await gateway.stop('SIGKILL');
    await expect.poll(() => processes.filter(isAlive)).toEqual([]);
    await gateway.start();
  }
  await chat.post(/#1 failed. The gateway went down 4 times/);
  expect(starts()).toHaveLength(4);
});

test('a step that may have acted outside is not repeated until someone asks', async () => {
  const chat = new Slack();
  const { packs, letGo, starts } = workshop({ diary: { permissions: { network: ['example.org'] } } });
  const gateway = await gatewayOn(chat, { killable: true, packs });

  await chat.say('ann', 'diary deploy');
  await until(() => starts().length > 0);
  await gateway.stop('SIGKILL');
  await gateway.start();

  const interruption = await chat.post(/cannot tell whether it finished/);
  expect(starts()).toHaveLength(1);

  letGo();
  await chat.click('ann', interruption, 'Run again');
  await chat.post(/Entries: diary deploy/);
});

test('a model run goes on from its transcript, and does not redo a finished step', async () => {
  const model = await startModel({
    expert: inTurn(
      calls('knowledge_add', { text: 'The key is under the mat' }),
      new Promise(() => {}),
      says('Saved it.'),
    ),
  });
  const chat = new Slack();
  const gateway = await gatewayOn(chat, { killable: true, config: model.config });

  await chat.say('ann', '/ask knowledge keep this');
  await until(() => model.requests.expert.length === 2);
  await gateway.stop('SIGKILL');
  await gateway.start();

  await chat.post(/Saved it/);
  expect(model.requests.expert[2].messages).toEqual(model.requests.expert[1].messages);
  await chat.say('ann', 'list notes');
  await chat.post(/1 note\b/);
});

test('SIGTERM lets a run finish and deliver, and hands back one that does not without counting it as a crash', async () => {
  const chat = new Slack();
  const { packs, letGo, starts, hungProcesses } = workshop();
  const gateway = await gatewayOn(chat, { packs, killable: true });

  await chat.say('ann', 'diary nearly done');
  await until(() => starts().length > 0);
  await chat.say('bob', 'hang on');
  const processes = await hungProcesses();

  const stopped = gateway.stop();
  await until(() => chat.sockets.size === 0);
  letGo();

  expect(await stopped).toBe(0);
  expect(chat.matching(/Entries: diary nearly done|file diary.txt/)).toHaveLength(2);
  expect(processes.filter(isAlive)).toEqual([]);
  expect((await gateway.cli(['task', 'status', '2', '--json'])).json.state).toBe('queued');
});
