import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { smallTalkIn } from '../../src/chat/turn/small-talk.ts';
import { languageOf } from '../../src/contracts/text.ts';
import { Feishu } from '../support/feishu.js';
import { gatewayOn, ROOT } from '../support/gateway.js';
import { workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { until } from '../support/until.js';

async function setUp(options) {
  const chat = new Feishu();
  const gateway = await gatewayOn(chat, options);
  const ask = async (name, text) => {
    const after = chat.posts.at(-1);
    await chat.say(name, text);
    return (await chat.post(/./, { after, chat: chat.dm(name) })).text;
  };
  return { chat, gateway, ask };
}

test('with no model, a greeting lists what works and the rest names the two variables', async () => {
  const { ask } = await setUp();

  expect(await ask('ann', '你好')).toMatch(/给这台服务器做个巡检报告[\s\S]*记一下[\s\S]*看下磁盘/);
  expect(await ask('ann', '法国的首都是哪里')).toMatch(
    /需要模型.*skillmoe setup.*SKILLMOE_MODEL.*SKILLMOE_API_KEY/,
  );
  expect(await ask('ann', 'Write a blog post about otters')).toMatch(
    /Blog writer needs a model.*SKILLMOE_MODEL.*SKILLMOE_API_KEY/,
  );
  expect(await ask('ann', '记一下：博客证书 3 月 2 日到期')).toBe('「知识库」已记下：博客证书 3 月 2 日到期');
  expect(await ask('ann', '查笔记 证书')).toContain('3 月 2 日到期');
  expect(await ask('ann', '查笔记 火星')).toContain('没有');
});

test('a mistake in a command gets its cause and its fix', async () => {
  const { ask } = await setUp();

  expect(await ask('ann', '/taks')).toContain('Did you mean `/tasks`?');
  expect(await ask('ann', '/status soon')).toContain('Usage: `/status [N]`');
  expect(await ask('ann', '/ask helth-report now')).toContain('Did you mean `health-report`?');
  expect(await ask('ann', '/result 99')).toContain('There is no task #99');
  expect(await ask('admin', '/experts install /no/such/folder')).toContain('There is no file or folder');
  expect(await ask('ann', '/tmp is full again')).toContain('needs a model');
  expect(await ask('ann', '/ask the server ops expert to check disk')).toContain('% full');
  expect(await ask('ann', '/etc/hosts looks wrong')).toContain('needs a model');
});

test('a command is understood as a Chinese keyboard types it, and leaves the language as it was', async () => {
  const { ask } = await setUp();

  await ask('ann', '你好');
  expect(await ask('ann', '/status ＃１２。')).toContain('没有任务 #12');
  expect(await ask('ann', '／ｔａｓｋｓ？')).toContain('还没有任务');
  expect(await ask('ann', '/route：check the disk')).toMatch(/^试算/);
  expect(await ask('ann', '/memory search')).toMatch(/^用法.*\n例如.*search 证书/);
  expect(await ask('ann', '/memory add：我喜欢茶，不加糖。')).toContain('1. 我喜欢茶，不加糖。');

  await ask('bob', 'hello');
  expect(await ask('bob', '/route 看下磁盘')).toMatch(/^Dry run/);
});

test('a slip after /moe is corrected, and reaches no expert', async () => {
  const { ask } = await setUp();

  await ask('admin', 'hello');
  expect(await ask('admin', '/moe experts instal ./tax')).toBe('Did you mean `/experts install ./tax`?');
  expect(await ask('admin', '/moe users add')).toMatch(/^Usage: `\/users/);
  expect(await ask('admin', '/moe help me name a cat')).toContain('needs a model');
  expect(await ask('admin', '/xyzzy')).not.toContain('Did you mean');
  expect(await ask('admin', '/undelivered retry 9')).toContain('No such message');
  expect(await ask('admin', '/help experts')).toMatch(/`\/experts waive .*` accept a finding/);
  expect(await ask('ann', '/help experts')).not.toContain('waive');
});

test('on Slack, a suggested command is one that can be typed there', async () => {
  const chat = new Slack();
  await gatewayOn(chat);

  await chat.slash('ann', 'status 99');
  await chat.post(/no task #99.*`\/moe tasks`/);
  await chat.say('ann', '!status 98', { in: 'team' });
  await chat.post(/no task #98.*`!tasks`/);
});

test('commands are answered while every run slot is taken', async () => {
  const shop = workshop();
  const { ask } = await setUp({ ...shop, config: { limits: { concurrentRuns: 1 } } });

  await ask('ann', 'diary one');
  await ask('ann', '/ask diary two');
  await until(() => shop.starts().length > 0);

  expect(await ask('ann', '/tasks')).toMatch(/#2 diary: queued[\s\S]*#1 diary: running/);
  expect(await ask('ann', 'memory usage')).toMatch(/memory is \d+% used/);
  expect(await ask('ann', '/stop')).toMatch(/Which one\?[\s\S]*\/stop 2[\s\S]*\/stop 1/);
  expect(await ask('admin', '/health')).toMatch(/feishu: connected[\s\S]*1 running, 1 queued/);
  expect(await ask('ann', '/route diary three')).toMatch(/Dry run: diary [\d.]+.*would go to \*\*diary/);
  expect(await ask('ann', '/stop 1')).toMatch(/#1 is stopped. It had changed 1 file.*\/undo 1/);
  expect(await ask('ann', '/new')).toContain('Still open: #2');
});

test('help shows each person their own commands, and the manual lists them all', async () => {
  const { ask } = await setUp();
  const namesIn = (text) => [...new Set(text.match(/(?<=(?:^- |^\| |[:,] )`\/)[a-z]+/gm))].sort();

  const forAdmins = namesIn(await ask('admin', '/help'));
  expect(forAdmins).toEqual(
    namesIn(
      readFileSync(`${ROOT}/docs/chat.md`, 'utf8')
        .match(/^\| `\/[a-z]+/gm)
        .join('\n'),
    ),
  );
  expect(namesIn(await ask('ann', '/help'))).toEqual(
    forAdmins.filter(
      (name) => !['standing', 'repos', 'users', 'usage', 'health', 'undelivered'].includes(name),
    ),
  );
});

test.each([
  ['Thanks a lot!', 'thanks'],
  ['好的，谢谢', 'thanks'],
  ['好了没', 'status'],
  ["How's it going?", 'status'],
  ['停', 'stop'],
  ['👍', 'assent'],
  ['👎', undefined],
  ['thanks, now make it shorter', undefined],
  ['stop the nginx service', undefined],
  ['停止服务之前要做什么', undefined],
  ['好了，再写一篇', undefined],
])('small talk: %s', (text, kind) => {
  expect(smallTalkIn(text)).toBe(kind);
});

test.each([
  ['帮我看下 nginx access log', 'zh'],
  ['Translate 你好 into French for me', 'en'],
  ['看看 `docker compose up --build` 的输出', 'zh'],
  ['看下这个报错 Error: connect ECONNREFUSED at TCPConnectWrap afterConnect as oncomplete in node', 'zh'],
  ['ok', undefined],
  ['1', undefined],
])('language: %s', (text, language) => {
  expect(languageOf(text)).toBe(language);
});
