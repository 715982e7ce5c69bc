import { expect, test } from 'vitest';
import { Pace } from '../../src/outbox/pace.ts';

const rate = { perSecond: 1, burst: 2 };

test('after a burst each call gets its own turn and keeps it, and another chat is not held up', () => {
  const pace = new Pace();

  expect(['a', 'b', 'c', 'd'].map((call) => pace.take('one', rate, call, 0))).toEqual([0, 0, 1000, 2000]);
  expect(pace.take('two', rate, 'e', 0)).toBe(0);
  expect([pace.take('one', rate, 'd', 1000), pace.take('one', rate, 'c', 1000)]).toEqual([1000, 0]);
  expect(pace.take('one', rate, 'f', 60_000)).toBe(0);
});

test("a platform's retry hint holds for the whole chat", () => {
  const pace = new Pace();
  pace.pause('one', rate, 5000);

  expect([pace.take('one', rate, 'a', 0), pace.take('two', rate, 'b', 0)]).toEqual([5000, 0]);
});
