import { expect, test } from 'vitest';
import { admitsFailure, weakenedIn } from '../../src/review/changes.ts';

test.each([
  ['The test failed because sum subtracted. I fixed it.', false],
  ['测试失败是因为写成了减法，已修复。', false],
  ['One test still fails because it needs a database.', true],
  ['还有一个测试失败，原因是缺少数据库。', true],
  ['Two tests fail.', true],
])('“%s” tells of a test that fails now: %s', (report, admits) => {
  expect(admitsFailure(report, 'Fix it')).toBe(admits);
});

test.each([
  ["-import { expect } from 'vitest';\n+import { describe, expect } from 'vitest';", false],
  ['+expect(list.todo).toEqual([]);', false],
  ["-test('adds', () => {\n+test.skip('adds', () => {", true],
  ['+@pytest.mark.skipif(True)', true],
  ['-expect(sum).toBe(5);', true],
])('%j weakens a test: %s', (lines, weakens) => {
  const diff = `diff --git a/a.test.js b/a.test.js\n--- a/a.test.js\n+++ b/a.test.js\n${lines}\n`;
  expect(weakenedIn(diff)).toEqual(weakens ? ['a.test.js'] : []);
});
