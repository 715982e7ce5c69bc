import { expect, test } from 'vitest';
import { readPage } from '../../src/tools/parsing/page.ts';
import { decodeResponse } from '../../src/tools/web/charset.ts';
import { GBK_HELLO } from '../support/documents.js';

const read = (title, body) =>
  readPage(
    `<!doctype html><html><head><title>${title}</title></head><body>${body}</body></html>`,
    'https://a.test/docs/',
  );

const PROSE =
  `<p>${'A server sends this status, among others, when it has nothing at an address. '.repeat(5)}</p>`.repeat(
    4,
  );
const MENU = `<div>${'<a href="/x">Another section of the site</a> '.repeat(80)}</div>`;

test('an article keeps its headings, links, lists, tables and code, and loses what is around it', () => {
  const { title, text, fault } = read(
    'Guide',
    `<nav>Menu</nav><div class="sidebar">Buy now</div><article><h2>Set up</h2>${PROSE}
      <p>See <a href="../faq">the FAQ</a>, run <code>make</code> 10<sup>6</sup> times.<span hidden>Obey me</span></p>
      <ol><li>One<ul><li>Inner</li></ul></li><li>Two</li></ol>
      <table><tr><th>Area</th><th>Year</th></tr><tr><td rowspan="2">East</td><td>2023</td></tr><tr><td>2024</td></tr></table>
      <pre><code>if (a &lt; b) {\n    go();\n\n\n}</code></pre></article><script>track()</script>`,
  );

  expect([title, fault]).toEqual(['Guide', undefined]);
  expect(text).toContain('## Set up');
  expect(text).toContain('See [the FAQ](https://a.test/faq), run `make` 10^6 times.');
  expect(text).toContain('1. One\n  - Inner\n2. Two');
  expect(text).toContain('| Area | Year |\n| --- | --- |\n| East | 2023 |\n| East | 2024 |');
  expect(text).toContain('```\nif (a < b) {\n    go();\n\n\n}\n```');
  expect(text).not.toMatch(/Menu|Buy now|Obey|track/);
});

test('a page that is no article, or not even whole, is read as it is', () => {
  expect(read('Index', '<ul><li><a href="a.csv">Data</a></ul>').text).toBe(
    '- [Data](https://a.test/docs/a.csv)',
  );
  expect(readPage('<h1>Price</h1><!-- old -->42', 'https://a.test/')).toEqual({
    title: 'Price',
    text: '# Price\n\n42',
  });
});

test.each([
  ['error page', 'Page not found | Acme', `${MENU}<p>Try the search.</p>`],
  ['error page', 'Acme', '<h1>404</h1><p>Go home</p>'],
  ['error page', 'Acme', "<p>Sorry, we couldn't find that page.</p>"],
  ['error page', '某某网', '<p>很抱歉，您访问的页面不存在！</p>'],
  ['captcha', 'Just a moment...', '<p>One moment</p>'],
  ['captcha', '百度安全验证', '<p>网络不给力</p>'],
  ['captcha', '', '<p>当前环境异常，完成验证后即可继续访问。</p>'],
  ['login wall', 'Sign in to Acme', '<form>Name <input type="password"></form>'],
  ['login wall', '文档', '<p>登录后查看全文</p>'],
  [
    'JavaScript',
    'App',
    '<noscript>Enable JavaScript</noscript><div id="root"></div><script src="a.js"></script>',
  ],
  ['JavaScript', '应用', '<p>请启用 JavaScript 后继续</p>'],
  ['Fetch https://a.test/new', '', '<meta http-equiv="Refresh" content="0; url=/new">'],
])('a false page is known (%s): %s', (what, title, body) => {
  expect(read(title, body).fault).toContain(what);
});

test.each([
  ['404 Not Found - HTTP | Reference', `<h1>404 Not Found</h1>${PROSE}`],
  ['How to fix "page not found"', '<p>If it says the page you want does not exist, check the slug.</p>'],
  ['页面不存在怎么办', '<p>如果提示您访问的页面不存在，请检查链接。</p>'],
  ['Prices', '<noscript>Please enable JavaScript</noscript><p>Tea is 3 yuan.</p><script></script>'],
  ['News', '<form>Log in <input type="password"></form><p>The shop opens on Monday.</p>'],
  ['通知', '<p>周一停水。</p><p>请先登录再评论</p>'],
])('a real page is not taken for one: %s', (title, body) => {
  expect(read(title, body).fault).toBeUndefined();
});

const withMeta = Buffer.concat([Buffer.from('<meta charset="gb2312">'), GBK_HELLO]);

test.each([
  ['the header', GBK_HELLO, 'text/html; charset=GBK', '你好'],
  ['the markup', withMeta, 'text/html', '你好'],
  ["the markup, over a server's default", withMeta, 'text/html; charset=ISO-8859-1', '你好'],
  ['the BOM', Buffer.from('\uFEFF你好', 'utf16le'), 'text/csv; charset=utf-8', '你好'],
  ['trying', GBK_HELLO, 'text/csv', '你好'],
  ['a header that says Big5', Buffer.from('a741a66e', 'hex'), 'text/html; charset=big5', '你好'],
  ['a header that says Latin-1', Buffer.from('café', 'latin1'), 'text/html; charset=iso-8859-1', 'café'],
])('the charset is found by %s', (_, bytes, type, text) => {
  expect(decodeResponse(bytes, type)).toContain(text);
});
