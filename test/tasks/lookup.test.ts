import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { mayBeLookup, readsAsLookup } from '../../src/tasks/runner/lookup.ts';
import { cardOf } from '../support/assignment.js';
import { folder, gatewayOn } from '../support/gateway.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';
import { Slack } from '../support/slack.js';

test.each([
  '证书啥时候到期',
  '机器内存是不是不够用了',
  '现在有哪些容器在运行',
  '知识库里有没有发布流程',
  'is the machine running out of memory?',
  'What did I note down about the certificate?',
  'Could you look in my notes for the staging address',
])('a lookup: %s', (request) => expect(readsAsLookup(request)).toBe(true));

test.each([
  '能重启一下 nginx 吗',
  '看看磁盘，满了的话清一下',
  '负载很高，是什么导致的',
  '帮我写篇博客好吗',
  'Can you restart nginx?',
  'Is nginx up? Bounce it',
  'Check the disk and delete old logs',
  'Why is the server slow?',
  'Do the backup',
  'nginx',
  '',
])('not a lookup: %s', (request) => expect(readsAsLookup(request)).toBe(false));

const librarian = (manifest) =>
  pack('librarian', {
    permissions: { tools: ['knowledge_add', 'knowledge_search'] },
    acceptance: ['It is polite'],
    ...manifest,
  });
const QUESTION = 'What does the librarian know of otters?';
const search = (text = 'otters') => calls('knowledge_search', { text });
const readsItOut = ({ last }) => says(last);

async function setUp(cheap, { full = () => says('In full.'), manifest = {} } = {}) {
  const chat = new Slack();
  const isQuick = ({ system }) => system.includes('This is a quick lookup');
  const inFull = [];
  const expert = (request) => (isQuick(request) ? cheap(request) : inFull.push(request) && full(request));

  const [economy, strong] = await Promise.all([startModel({ expert }), startModel({ expert })]);
  const models = { economy: [economy.entry], strong: [strong.entry] };

  await gatewayOn(chat, { packs: folder(librarian(manifest)), config: { models } });
  const quick = () => economy.requests.expert.filter(isQuick);
  return { chat, economy: economy.requests, strong: strong.requests, quick, inFull };
}

test.each([
  ['我之前记的证书到期时间是什么', search('证书'), /知识库/],
  ['is the machine running out of memory?', calls('host_memory'), /Server ops/],
])('a bundled lookup is two small calls to the economy group: %s', async (request, call, expert) => {
  const { chat, economy, strong } = await setUp(inTurn(call, readsItOut));
  await chat.say('ann', '记一下：博客证书 3 月 2 日到期');
  await chat.post(/已记下/);

  await chat.say('ann', request);
  await chat.post(expert);
  await expect.poll(() => chat.posts.at(-1).footer).toMatch(/quick lookup|快速查询/);

  const tokens = economy.expert.map(({ whole }) => countTokens(whole));
  expect(tokens).toHaveLength(2);
  expect(Math.max(...tokens)).toBeLessThan(1000);
  expect(economy.expert[0].tools.join()).not.toMatch(/add|change|file/);
  expect([...economy.agent, ...economy.reviewer, ...strong.expert]).toEqual([]);
});

test('criteria are neither held against a lookup nor claimed, and a follow-up takes the full path', async () => {
  const { chat, economy, inFull } = await setUp(inTurn(search(), says('There are 1480 otters.')));
  await chat.say('ann', 'note: there are 1480 otters');
  await chat.post(/1480 otters/);
  await chat.say('ann', '/new');
  await chat.post(/new conversation/);

  await chat.say('ann', QUESTION);
  const { footer } = await chat.post(/^There are 1480/);
  expect(footer).toMatch(/· verified[\s\S]*no judgement of the acceptance criteria/);
  expect(footer).not.toContain('polite');

  await chat.say('ann', '/continue 2 What of beavers?');
  await chat.post(/In full/);
  expect(inFull[0].tools).toContain('knowledge_add');
  expect(economy.reviewer).toHaveLength(1);
});

test.each([
  ['asks for more', () => calls('escalate'), 1],
  ['tries to write', () => calls('knowledge_add', { text: 'otters' }), 1],
  ['takes many steps', ({ messages }) => search(`otters ${messages.length}`), 4],
  ['is refused by its model', () => ({ error: { message: 'no' }, status: 400 }), undefined],
  ['fails review', () => calls('report', { text: 'Here.', files: ['missing.md'] }), 1],
])('a lookup that %s moves to the full path by itself', async (_, cheap, cheapCalls) => {
  const { chat, quick, inFull } = await setUp(cheap, { full: inTurn(search(''), says('In full.')) });

  await chat.say('ann', QUESTION);
  expect((await chat.post(/In full/)).footer).toContain('Judged by a model: It is polite');

  if (cheapCalls) expect(quick()).toHaveLength(cheapCalls);
  expect(inFull[0].tools).toContain('knowledge_add');
  expect(inFull[1].last).not.toContain('otters');
});

test('an expert with nothing to read with takes the full path', async () => {
  const { chat, quick } = await setUp(() => says('Cheap.'), { manifest: { permissions: {} } });

  await chat.say('ann', QUESTION);
  await chat.post(/In full/);
  expect(quick()).toEqual([]);
});

test('so does a run with a high risk or an attachment, or one that the router did not route', () => {
  const card = cardOf(librarian());
  const brief = { request: QUESTION, risk: 'medium', inputs: [] };
  const run = { routedBy: 'router', number: 1, source: { kind: 'empty' }, brief };

  expect(mayBeLookup(run, card)).toBe(true);
  expect(mayBeLookup({ ...run, routedBy: 'model' }, card)).toBe(false);
  expect(mayBeLookup({ ...run, brief: { ...brief, risk: 'high' } }, card)).toBe(false);
  expect(mayBeLookup({ ...run, brief: { ...brief, inputs: ['log.txt'] } }, card)).toBe(false);
});
