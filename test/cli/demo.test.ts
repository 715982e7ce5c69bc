import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { folder, ROOT } from '../support/gateway.js';
import { isAlive } from '../support/packs.js';
import { until } from '../support/until.js';

const TIMEOUT_MS = 180_000;

/** Its home and its temporary folder are one empty folder, and the user's own settings would stop a gateway. */
function startDemo(LANG: string) {
  const scratch = folder();
  const env = {
    PATH: process.env.PATH,
    LANG,
    HOME: scratch,
    TMPDIR: scratch,
    SKILLMOE_MODEL: 'no-such-model',
  };
  const child = spawn(process.execPath, ['demo/main.js'], { cwd: ROOT, env });
  const demo = {
    child,
    scratch,
    output: '',
    ended: once(child, 'close'),
    leftovers: () => readdirSync(scratch),
  };

  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      demo.output += text;
    });
  }
  onTestFinished(async () => {
    child.kill();
    await demo.ended;
  });
  return demo;
}

const STORIES = {
  'en_US.UTF-8': [
    'a simulation',
    '#2 Sales totals: running',
    '#1 Sales totals: running',
    'East: 3650, West: 1850',
    'Continuing #1',
    '2026-03: 2150',
    'needs approval',
    'is empty',
    'now reads: the office is closed on Friday',
    'Exported all 6 orders',
    '#4 Order export · rejected',
    'orders.json has 5',
    'kill -9',
    '#5 Sales totals · verified',
    '1 announcement, 1 result',
  ],
  'zh_CN.UTF-8': [
    '这是一次模拟',
    '#2「销售汇总」运行中',
    '继续 #1',
    '还是空的',
    '现在写着：周五办公室不开放',
    '#4 订单导出 · 未通过核对',
    '#5 销售汇总 · 已验证',
    '1 条派单通知，1 份结果',
  ],
};

test.for(Object.entries(STORIES))(
  'the demo tells its story in %s, and leaves nothing behind',
  { timeout: TIMEOUT_MS },
  async ([locale, story]) => {
    const demo = startDemo(locale);
    const [status] = await demo.ended;

    expect(demo.output).toMatch(new RegExp(story.join('[^]*')));
    expect([status, demo.leftovers()]).toEqual([0, []]);
  },
);

test('a demo that is interrupted takes its gateway and its files with it', {
  timeout: TIMEOUT_MS,
}, async () => {
  const demo = startDemo('C');
  await until(
    () => demo.output.includes('Sending to'),
    () => demo.output,
    TIMEOUT_MS,
  );
  const [root] = demo.leftovers();
  const { pid } = JSON.parse(readFileSync(join(demo.scratch, `${root}/home/gateway.json`), 'utf8'));

  demo.child.kill('SIGINT');
  await demo.ended;

  await until(() => !isAlive(pid));
  expect(demo.leftovers()).toEqual([]);
});
