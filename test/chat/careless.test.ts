// What a person is spared when a model does its job badly.

import { expect, test } from 'vitest';
import { Feishu } from '../support/feishu.js';
import { gatewayOn } from '../support/gateway.js';
import { calls, inTurn, says, startModel, textOf } from '../support/model.js';
import { startSite } from '../support/site.js';

async function setUp(scripts, config = {}) {
  const chat = new Feishu();
  const model = await startModel(scripts);
  await gatewayOn(chat, { config: { ...model.config, ...config } });
  return { chat, model };
}

test('an answer about a file that nobody opened says so, and a bare brief gets the conversation', async () => {
  const { chat, model } = await setUp({
    agent: inTurn(
      says('华东增长 25%。'),
      calls('delegate', { expert: 'data-analyst', reason: 'It needs sums' }),
    ),
  });
  const file = { name: '销售.csv', bytes: Buffer.from('区域,金额\n华东,118\n') };

  await chat.say('ann', '哪边涨得快，给老板看的', { file });
  await chat.post(/^华东增长 25%。\s+这条回答没有打开 `?销售\.csv/);

  await chat.say('ann', '那你打开看啊');
  await chat.post(/^交给「数据分析」：这类请求通常由它处理。#1/);
  await chat.post(/Done/);
  expect(textOf(model.requests.expert[0].messages.at(-1))).toContain('Person: 哪边涨得快，给老板看的');
});

test('a result in the wrong language goes back, unless the reviewer finds that it was asked for', async () => {
  const english = says('The office moves in May, and the platform team owns the plan for the whole move.');
  const onLanguage =
    (judgement) =>
    ({ last }) =>
      says(
        JSON.stringify({
          criteria: JSON.parse(last).criteria.map(({ number, text }) => ({
            number,
            judgement: /用中文/.test(text) ? judgement : 'met',
          })),
        }),
      );

  const { chat, model } = await setUp({
    expert: inTurn(english, says('办公室五月搬迁。'), english),
    reviewer: inTurn(onLanguage('unmet'), onLanguage('unmet'), onLanguage('met')),
  });

  await chat.say('ann', '/ask generalist 写一句搬迁通知');
  await chat.post(/办公室五月搬迁/);
  expect(model.requests.expert[1].last).toContain('用中文作答');
  expect(chat.matching(/The office/)).toEqual([]);

  await chat.say('ann', '/ask generalist 写一句英文的搬迁通知');
  await chat.post(/The office moves in May/);
});

test('a figure that its cited page lacks is looked for once more, and no more than once', async () => {
  const site = await startSite({ '/a': { title: 'Shares', paragraphs: ['Acme has a share of 31.5%.'] } });
  const report = (text) => calls('report', { text: `Acme has 31.5%. ${text}`, sources: [`${site.url}/a`] });
  const [opens, invents] = [calls('fetch', { url: `${site.url}/a` }), report('Bolt has 17.8%.')];

  const { chat, model } = await setUp(
    {
      expert: inTurn(
        opens,
        invents,
        report("I could not find Bolt's, and took it out."),
        opens,
        invents,
        invents,
      ),
    },
    { experts: { research: { permissions: { network: [site.host] } } } },
  );

  await chat.say('ann', '/ask research What are the shares of Acme and Bolt?');
  await chat.post(/took it out/);
  expect(model.requests.expert[2].last).toMatch(/take it out and tell the person so: 17\.8%/);
  expect(chat.matching(/17\.8/)).toEqual([]);

  await chat.say('bob', '/ask research What are the shares of Acme and Bolt?');
  await chat.post(/partly confirmed[\s\S]*Not checked: 17\.8%/);
  expect(model.requests.expert).toHaveLength(6);
});

test("a result that meets its expert's criteria, and does half of what was asked, goes back", async () => {
  const { chat, model } = await setUp({
    expert: inTurn(says('The east leads.'), says('The east leads, so hire there.')),
    reviewer({ last }) {
      const { criteria, report } = JSON.parse(last);
      const judge = (text) => (/what was asked$/.test(text) && !/hire/.test(report) ? 'unmet' : 'met');
      return says(
        JSON.stringify({
          criteria: criteria.map(({ number, text }) => ({ number, judgement: judge(text) })),
        }),
      );
    },
  });

  await chat.say('ann', '/ask data-analyst Compare the regions, and give advice');
  expect((await chat.post(/hire there/)).text).not.toContain('does what was asked');
  expect(model.requests.expert[1].last).toContain('does what was asked');
});
