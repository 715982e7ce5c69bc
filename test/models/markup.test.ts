import { expect, test } from 'vitest';
import { part } from '../../src/models/markup.ts';

test.each([
  '<thought>SECRET</thought>Use `ls`.',
  '<reasoning>SECRET</reasoning>\nUse `ls`.',
  '[THINK]SECRET[/THINK]Use `ls`.',
  '◁think▷SECRET◁/think▷Use `ls`.',
  '<|channel|>analysis<|message|>SECRET<|end|><|start|>assistant<|channel|>final<|message|>Use `ls`.',
  'SECRET a ` tick</think>Use `ls`.',
])('the reasoning in %j is not shown', (reply) => {
  expect(part(reply, true).visible).toBe('Use `ls`.');
});

test.each([
  'It wraps its reasoning in a <think> tag. Strip it.',
  'Find the closing </think> tag, then cut.',
  'Write <reasoning>x</reasoning>.',
])('the answer %j stays whole', (reply) => {
  expect(part(reply, true).visible).toBe(reply);
});
