import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { calls, says, startModel } from '../support/model.js';
import { quickRooms } from '../support/rooms.js';

test('after 1,000 turns the prompt is no larger, and a fact from turn 3 is still found', {
  timeout: 400_000,
}, async () => {
  const model = await startModel({
    agent({ last, system }) {
      if (!last.includes('保险柜密语')) return says('A reply of some ordinary length, which says little.');

      const [, recalled] = system.split('[what you recalled');
      return recalled ? says(recalled) : calls('recall', { words: '保险柜 密语' });
    },
    // It drops the fact, as a real summary may.
    summariser: () => says('They talked of this and that. '.repeat(10)),
  });
  const { say } = await quickRooms({ ...model.config, limits: { requestsPerHour: 2000 } });

  for (let turn = 1; turn <= 1000; turn++) {
    await say('ann', turn === 3 ? '保险柜的密语是蓝色海獭' : `Remark ${turn}, on nothing much`);
  }

  const tokens = model.requests.agent.map(({ whole }) => countTokens(whole));
  expect(tokens).toHaveLength(1000);
  expect(Math.max(...tokens.slice(100))).toBeLessThan(Math.max(...tokens.slice(0, 100)) * 1.05);
  expect(Math.max(...tokens)).toBeLessThan(3000);

  expect(model.requests.agent.at(-1).all).not.toContain('海獭');
  expect(await say('ann', '保险柜密语是啥来着')).toContain('蓝色海獭');
});
