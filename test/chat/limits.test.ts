import { expect, test } from 'vitest';
import { gatewayOn } from '../support/gateway.js';
import { workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

test('each limit has a refusal that names it, and stop gets through them all', async () => {
  const chat = new Slack();
  const shop = workshop();
  const limits = {
    messageCharacters: 100,
    fileMegabytes: 1,
    requestsPerHour: 3,
    queuedRuns: 1,
    concurrentRuns: 1,
  };
  await gatewayOn(chat, { ...shop, config: { limits } });

  await chat.say('bob', `echo ${'x'.repeat(100)}`);
  await chat.post(/105 characters, and the limit is 100/);
  await chat.say('bob', 'echo this', { file: { name: 'big.bin', bytes: Buffer.alloc(2 ** 20 + 1) } });
  await chat.post(/could not fetch `big.bin`, so nothing was started: it is over 1 MB/);

  const thread = await chat.say('cyd', 'disk usage', { in: 'team', mention: true });
  for (const text of ['a', 'b', 'c']) await chat.say('cyd', text, { replyTo: thread, others: ['bob'] });
  await chat.say('cyd', 'y'.repeat(101), { replyTo: thread });
  await chat.post(/101 characters/);
  await chat.say('cyd', 'memory usage');
  await chat.post(/memory is/);

  await chat.say('ann', 'diary one');
  await until(() => shop.starts().length > 0);
  await chat.say('ann', 'diary two');
  await chat.say('ann', 'diary three');
  await chat.post(/queue is full/);

  for (const text of ['diary four', 'diary five', '/stop 3']) await chat.say('ann', text);
  await chat.post(/#3 is stopped/);
  expect(chat.matching(/limit of 3 requests in an hour/)).toHaveLength(1);
  expect(chat.matching(/Sending to/)).toHaveLength(2);
});
