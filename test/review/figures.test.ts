import { describe, expect, test } from 'vitest';
import { call, page, shell, submit, wrote } from './submit.js';

const asks = (request) => ({ request });
const gym = [
  page(
    'Membership is $34 a month for each person. Students get 15% off. The trial lasts three weeks. A third of members swim. Lockers cost $0.75 a day. The club has 203,400 visits a year.',
  ),
];
const loan = [page('借款本金为人民币叁拾陆万元。逾期的，每日按本金的万分之三计收罚息。会员续费可享七五折。')];
const term = [page('The licence starts on 10 February 2026 and runs for six months. Notice is 30 days.')];
const notes = [page('Larch 2.7.4 came out on 2026-01-19. It listens on port 7400.')];
const log = [shell('cat job.log', '09:12:00 WARN queue is backing up\n09:55:00 INFO queue has drained')];
const talk = [page('The chair said that hiring will stay frozen until the spring.')];
const shops = { attached: { 's.csv': 'shop,quarter,sales\nElm,Q1,412\nElm,Q2,530\nOak,Q1,977\nOak,Q2,861' } };
const essay = { files: { 'e.md': 'Bees dance to share news. '.repeat(40) } };
const delivered = [wrote('e.md')];
const local = [page('Welcome to the wiki.', 'http://localhost:8100/home')];
const hike = [page('The ridge walk takes 200 minutes. The lake walk takes 2 hours 10 minutes.')];
const ore = [page('The mine shipped 380 tonnes of ore. The ore was sold for $2,470,000.')];
const poll = [
  page('The council wrote to 1,318 households in the valley. Replies favoured the bypass in 904 cases.'),
];
const towns = { attached: { 't.csv': 'town,visits\nAsh,5210\nBay,830\nCove,3140\nDale,1270\nEdge,410' } };
const coded = (content, path = 'user.py') => [...log, wrote(path, content)];

const CASES = {
  'its own code': [
    ['reviewed', 'Names are cut off at 64.', coded('if len(name) > 64: name = cut(name)')],
    ['reviewed', '空闲 45 秒的连接会被关闭。', coded('if idle >= 45: close()')],
    ['reviewed', 'I changed the heap to 512M.', coded('heap: 512M', 'jvm.yaml')],
    ['partial', 'Coverage stands at 64%.', coded('if len(name) > 64: name = cut(name)')],
    ['partial', '实测耗时 45 秒。', coded('if idle >= 45: close()')],
    ['partial', 'The job takes 45 seconds.', coded('took = 45  # always < 45')],
  ],
  'durations in parts': [
    ['verified', 'The ridge walk takes 3 hours and 20 minutes.', hike],
    ['verified', '山脊线要走3小时20分。', hike],
    ['verified', 'The lake walk takes 130 minutes.', hike],
    ['partial', 'The ridge walk takes 3 hours 10 minutes.', hike],
  ],
  'rates, ratios and wholes': [
    ['verified', 'It sold 380 tonnes of ore for $2,470,000, or $6.50 per kg.', ore],
    ['partial', 'It sold 380 tonnes of ore for $2,470,000, or $8.50 per kg.', ore],
    ['verified', 'Ash had 5,210 visits and Cove 3,140. That is 1.7 times as many.', [], towns],
    ['partial', 'Ash had 5,210 visits and Cove 3,140. That is 2.2 times as many.', [], towns],
    ['verified', 'The three biggest towns draw 89% of visits.', [], towns],
    ['verified', '前两名共 8,350 次。', [], towns],
    ['partial', 'The three biggest towns draw 71% of visits.', [], towns],
    [
      'verified',
      'About 1,300 households were asked. Most replies back the bypass plan (904 of 1,318).',
      poll,
    ],
    ['partial', 'About 1,300 households were asked. Most replies back the bypass plan (904 of 1,290).', poll],
  ],
  'numbers in words': [
    ['verified', 'The trial lasts 21 days, and 33% of members swim.', gym],
    ['verified', '本金 36 万元，罚息每日 0.03%，即每日 108 元。', loan],
    ['verified', '会员续费优惠 25%。', loan],
    ['partial', 'The trial lasts 28 days.', gym],
    ['partial', '会员续费可享六折。', loan],
  ],
  'units and rounding': [
    ['verified', 'Lockers are 75 cents a day.', gym],
    ['verified', 'Visits topped 200,000 a year.', gym],
    ['partial', 'The club has 260,000 visits a year.', gym],
  ],
  arithmetic: [
    ['verified', '$34 × 7 people × 12 months × (1 − 15%) = $2,427.60.', gym],
    ['partial', '$34 × 7 people × 12 months = $2,586.', gym],
    ['partial', '$41 × 7 people × 12 months = $3,444.', gym],
    ['verified', 'That comes to $782 a month.', gym, asks('What would 23 people pay?')],
    ['verified', 'It is $346.80 if you study: $408 a year, less 15%.', gym],
    ['verified', '罚息共 1,836 元。每日罚息是本金的 0.03%，即 108 元。', loan, asks('逾期 17 天罚多少？')],
    ['verified', 'Elm made 38.1% of Q2 sales.', [], shops],
    ['verified', 'Elm reached 530 in Q2, up 28.6%.', [], shops],
    ['verified', 'Without Oak, sales were 942.', [], shops],
    ['partial', 'Elm made 44.3% of Q2 sales.', [], shops],
    ['reviewed', 'The queue was slow for 43 minutes.', log],
    ['partial', 'The queue was slow for 25 minutes.', log],
    ['reviewed', 'I raised the pool size to 48.', [...log, wrote('db.yaml', 'pool: 48')]],
  ],
  'dates and versions': [
    ['reviewed', 'Larch 2.7 (v2.7.4) dates from Jan 19th, 2026, and uses 7400.', notes],
    ['reviewed', '2.7.4 版于 2026 年 1 月 19 日推出。', notes],
    ['partial', 'The newest is v2.8.', notes],
    ['partial', '最新的是 2.7.9。', notes],
    ['partial', 'It came out on January 29, 2026.', notes],
    ['partial', '它是 2025 年 1 月 19 日推出的。', notes],
    ['reviewed', 'It ends on 9 August 2026, so give notice by 10 July.', term],
    ['partial', 'It ends on 9 October 2026.', term],
  ],
  'quotations and excerpts': [
    ['reviewed', 'The log has:\n```\nWARN queue is backing up\n```', log],
    ['partial', 'From the log:\n```log\nERROR broker refused the connection\n```', log],
    ['partial', '日志里报错 `broker refused the connection`。', log],
    ['reviewed', 'To watch the log, run:\n```\ntail -f job.log\n```', log],
    ['reviewed', '董事长表示：“招聘将一直冻结到春天。”', talk],
    ['reviewed', 'In plain terms, "nobody new is joining us for quite a while".', talk],
    ['partial', 'The annual report states: "Demand has never been stronger than it is."'],
    ['reviewed', 'As Knuth said, "premature optimization is the root of all evil".'],
  ],
  studies: [
    ['partial', 'Researchers at Alder College found that naps cut errors by 34%.'],
    ['partial', '一项覆盖 2,150 人的实验发现，午睡能减少失误。'],
  ],
  links: [
    ['partial', 'See http://localhost:8100/policies.', local],
    ['reviewed', 'Your preview is at http://localhost:1313/.', local],
  ],
  'stated length': [
    ['reviewed', 'Here is the piece, about 200 words.', delivered, essay],
    ['reviewed', 'Here is the piece, under 500 words.', delivered, essay],
    ['partial', 'Here is your 900-word piece.', delivered, essay],
    ['partial', '全文约两千字。', [call('write_file', { path: 'e.md' })], essay],
  ],
};

describe.each(Object.entries(CASES))('%s', (_, cases) => {
  test.each(cases)('%s: %s', async (verdict, text, ledger, extras) => {
    const result = await submit(text, ledger, extras);
    expect(result.verdict, result.checks.map(({ text }) => text).join('; ')).toBe(verdict);
  });
});

test('a number whose name gives its unit is no evidence for another kind of figure', async () => {
  const ledger = [shell('node --test', '# pass 4\n# fail 0\n# duration_ms 87.5123')];

  expect((await submit('Branch coverage is 87.5%.', ledger)).verdict).toBe('partial');
  expect((await submit('The run took 87.5 ms.', ledger)).verdict).toBe('verified');
});
