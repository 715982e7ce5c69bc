import { beforeAll, expect, test } from 'vitest';
import { WORDS } from '../../src/outbox/wording.ts';
import { packsIn } from '../../src/roster/source.ts';
import { namedIn } from '../../src/routing/naming.ts';
import { Router } from '../../src/routing/router.ts';
import { shortcutsOf } from '../../src/routing/shortcuts.ts';
import { ROOT } from '../support/gateway.js';

const cards = [];
let router;

beforeAll(async () => {
  for await (const { pack } of packsIn(`${ROOT}/experts`)) cards.push(pack.card);
  router = new Router(cards);
});

function sureOf(text) {
  const { confident, candidates } = router.route(text);
  return confident ? candidates[0].id : undefined;
}

test('each bundled expert has examples in both languages, and each example ranks its own card first', () => {
  expect(cards.map(({ id }) => id)).toEqual([
    'blog',
    'coder',
    'data-analyst',
    'gatherer',
    'generalist',
    'health-report',
    'issue-to-pr',
    'knowledge',
    'research',
    'reviewer',
    'server-ops',
    'travel-planning',
  ]);

  for (const { id, examples } of cards) {
    expect(new Set(examples.map((example) => /\p{sc=Han}/u.test(example))).size).toBe(2);
    for (const example of examples) expect(router.route(example).candidates[0].id, example).toBe(id);
  }
});

test.each([
  ['write a health report for this server', 'health-report'],
  ['给这台服务器做个巡检报告', 'health-report'],
  ['ＷＲＩＴＥ a Blog Post about otters!', 'blog'],
  ['帮我写一篇关于水獭的博客', 'blog'],
  ["don't write a health report", undefined],
  ['不用做巡检报告了', undefined],
  ['what is a health report?', undefined],
  ['write a poem about a health report', undefined],
  ['run a health report and then write a blog post about it', undefined],
  ['Summarise the attached health report', undefined],
  ['帮我解读一下这份体检报告，血脂有点高', undefined],
  ['how do I write a blog post?', undefined],
  ['我不想写博客了', undefined],
  ['lol that health report was great', undefined],
  ['上次的巡检报告真不错', undefined],
  ["I didn't ask for a blog post", undefined],
  ['今天没空写博客', undefined],
  ['Research SQLite and write a blog post', undefined],
  ['查下磁盘，再写篇博客', undefined],
  ['the blog is down', undefined],
  ['这个博客写得真好', undefined],
  ['My doctor sent my health report', undefined],
  ['make me a health report', 'health-report'],
  ['帮我看下体检报告', undefined],
  ['出一份销售报告', undefined],
  ['帮我写一篇年终总结', undefined],
  ['which health insurance should I pick', undefined],
  ['What is it?', undefined],
  ['what is the capital of France', undefined],
  ['', undefined],
])('the router, on "%s"', (text, expert) => {
  expect(sureOf(text)).toBe(expert);
});

test('the reason is the evidence', () => {
  const reasonFor = (text) => router.route(text).reason(WORDS.en);

  expect(reasonFor('a server health check, please')).toBe('it handles “server health check”');
  expect(reasonFor('polish my blog draft')).toBe('it takes requests like “Polish this blog draft”');
  expect(reasonFor('journalctl aside, my containers keep dying overnight since Tuesday')).toContain(
    'covers “containers”',
  );
});

test.each([
  ['ask the blog writer to cover otters', 'blog'],
  ['Have knowledge save this', 'knowledge'],
  ['@generalist tidy this up', 'generalist'],
  ['请让博客写作写点什么', 'blog'],
  ['交给「服务器运维」看看', 'server-ops'],
  ["ask the blog writer to cover cats, and don't use emoji", 'blog'],
  ['让博客写作写一篇文章，不要用表情', 'blog'],
  ['How do I use the blog to get more customers?', undefined],
  ['Let the blog go offline tonight', undefined],
  ['请知识库管理员明天来开会', undefined],
  ['my blog is down', undefined],
  ['use knowledge of physics to explain tides', undefined],
  ["don't ask the blog expert", undefined],
  ['知识库是什么', undefined],
])('the expert named in "%s"', (text, id) => {
  expect(namedIn(text, cards)?.name).toBe(id);
});

test.each([
  ['记一下：证书 3 月 2 日到期。', 'knowledge_add', { text: '证书 3 月 2 日到期。' }],
  ['Note: Line one\nLine Two', 'knowledge_add', { text: 'Line one\nLine Two' }],
  ['find notes about TLS', 'knowledge_search', { text: 'TLS' }],
  ['帮我看下磁盘？', 'host_disk', {}],
  ['记一下', undefined, undefined],
  ['记一下上面的内容', undefined, undefined],
  ['查笔记本电脑的价格', undefined, undefined],
  ['Remember that time we broke prod? What was the cause?', undefined, undefined],
  ['notebook: cheap ones', undefined, undefined],
  ['disk usage doubled, why?', undefined, undefined],
])('the shortcut in "%s"', (text, tool, input) => {
  const step = shortcutsOf(cards)
    .map((shortcut) => shortcut.match(text))
    .find(Boolean);
  expect([step?.tool, step?.input]).toEqual([tool, input]);
});

test('a lone card does not draw a message by its phrasing alone', () => {
  const examples = [
    'Where is my payslip?',
    'Where is my bonus?',
    'Where is my tax form?',
    'Why is my pay short?',
    'When is payday?',
  ];
  const lone = new Router([{ id: 'payroll', description: 'Pay.', examples }]);

  expect(['Where is my laptop?', 'Where is my payslip'].map((text) => lone.route(text).confident)).toEqual([
    false,
    true,
  ]);
});

test.each([
  'Review this contract for risks',
  'Review my resume',
  '帮我审查这份报销单',
  'Fix the grammar in this paragraph',
])('“%s” is not taken for work on code', (text) =>
  expect(['coder', 'gatherer', 'reviewer']).not.toContain(sureOf(text)),
);
