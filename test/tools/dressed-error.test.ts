import { expect, test } from 'vitest';
import { errorIn } from '../../src/tools/dressed-error.ts';

const text = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

test.each([
  { error: 'rate limited' },
  { error: { code: 429, message: 'Slow down' }, request_id: 'a' },
  { errors: [{ message: 'No such field' }], data: { user: null } },
  { ok: false, error: 'not_authed', needed: 'chat:write' },
  { success: false },
  { status: 'error', message: 'No key' },
  { errcode: 40001, errmsg: 'invalid credential' },
  { code: 230002, msg: 'Bot is not in the chat', data: {} },
  { code: 1, msg: '参数错误', data: null },
  { status: '0', info: 'INVALID_USER_KEY', infocode: '10001' },
  { message: 'Not Found', documentation_url: 'https://docs.example' },
  { jsonrpc: '2.0', id: 1, error: { code: -32601, message: 'Method not found' } },
  'Error: ENOENT: no such file',
  `TypeError: x is not a function${'\n    at run (a.js:1:1)'.repeat(40)}`,
  'Traceback (most recent call last):\n  File "a.py"\nKeyError: 1',
  '<?xml version="1.0"?>\n<Error><Code>NoSuchKey</Code></Error>',
  '404 page not found',
  'Rate exceeded.',
  '系统繁忙，请稍后再试',
  '错误：没有权限',
])('%j is an error', (value) => {
  expect(errorIn(text(value))).toEqual(expect.any(String));
});

test.each([
  { error: null, data: [1] },
  { error: 0.03 },
  { errors: [] },
  { errors: [{ message: 'One field failed' }], data: { user: { name: 'Li' } } },
  { code: 0, msg: 'success', data: {} },
  { errcode: 0, errmsg: 'ok' },
  { code: 1000, msg: '操作成功' },
  { code: 200, message: 'Nothing to do' },
  { name: 'nightly', status: 'failed', error: 'Out of memory' },
  { id: 7, title: 'Login failed', status: 'open' },
  { code: 'US', description: 'United States' },
  '[{"error":"a row of a log"}]',
  'Error handling in Rust uses Result.',
  'error,count\ntimeout,3',
  'ERROR: disk full\nINFO: cleaned\nINFO: retried\nINFO: done',
  'A 404 Not Found means that the page is gone.',
  '错误处理是编程的重要部分。',
  '404',
  '',
])('%j is data', (value) => {
  expect(errorIn(text(value))).toBeUndefined();
});
