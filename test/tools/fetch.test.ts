import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Denied } from '../../src/contracts/tool.ts';
import { fetchTool } from '../../src/tools/web/fetch.ts';
import { addressesFor } from '../../src/tools/web/guard.ts';
import { calling } from '../support/calls.js';
import { docx, GBK_HELLO } from '../support/documents.js';
import { json, redirect, site } from '../support/web.js';

describe('the guard, with no network', () => {
  const NAMES = {
    'a.test': ['203.0.113.7'],
    'inner.test': ['10.0.0.5'],
    'both.test': ['10.0.0.5', '203.0.113.7'],
  };

  const verdict = (grants, url, redirected = false) =>
    addressesFor(grants, new URL(url), { redirected, lookup: async (name) => NAMES[name] }).then(
      (addresses) => addresses.join(),
      (error) => (error instanceof Denied ? `offer ${error.need.value}` : error.name),
    );

  test.each([
    [['a.test'], 'https://A.test./x', '203.0.113.7'],
    [['*'], 'https://both.test', '203.0.113.7'],
    [['inner.test', '10.0.0.5'], 'https://inner.test', '10.0.0.5'],
    [['a.test'], 'https://b.test', 'offer b.test'],
    [['a.test'], 'https://b.test:8443', 'offer b.test:8443'],
    [['a.test'], 'https://203.0.113.9', 'offer 203.0.113.9'],
    [['*'], 'http://10.0.0.5', 'offer 10.0.0.5:80'],
    [['*'], 'http://0x7f.1:81', 'offer 127.0.0.1:81'],
    [['*'], 'http://[::1]:81', 'offer [::1]:81'],
    [['*'], 'https://inner.test', 'Error'],
    [['a.test'], 'http://localhost', 'Error'],
    [['a.test'], 'http://*.com', 'Error'],
    [['a.test'], 'http://metadata.internal', 'Error'],
    [['169.254.1.1'], 'http://169.254.1.1', 'Error'],
    [['*'], 'http://[::ffff:169.254.1.1]', 'Error'],
    [['*'], 'http://[64:ff9b::a9fe:101]', 'Error'],
    [['*'], 'http://[fe80::1]', 'Error'],
    [['*'], 'http://0.0.0.0', 'Error'],
    [['*'], 'ftp://a.test', 'Error'],
    [['*'], 'https://me:pw@a.test', 'Error'],
  ])('with %j, %s gives %s', async (grants, url, expected) => {
    expect(await verdict(grants, url)).toBe(expected);
  });

  test('a redirect may ask for a public host, but never for a private one', async () => {
    expect(await verdict(['a.test'], 'https://www.a.test', true)).toBe('offer www.a.test');
    expect(await verdict(['a.test'], 'http://10.0.0.5', true)).toBe('Error');
  });
});

async function setUp(routes, limits = {}) {
  const server = await site(routes);
  const looked = [];
  const lookup = async (name) => looked.push(name) && ['127.0.0.1'];
  const { call, thrown } = calling([fetchTool(['docs.test', server.host], { lookup, ...limits })]);

  return {
    ...server,
    looked,
    thrown,
    get: (path, offset) => call('fetch', { url: new URL(path, server.url).href, offset }),
  };
}

test('a page comes under its final URL and its title, in its own charset', async () => {
  const body = Buffer.concat([Buffer.from('<meta charset=gbk><title>Hi</title><p>'), GBK_HELLO]);
  const { url, get } = await setUp({
    '/old': redirect('/new'),
    '/new': { type: 'text/html', headers: { 'content-encoding': 'gzip' }, body: gzipSync(body) },
  });

  expect(await get('/old')).toEqual({ ok: true, text: `URL: ${url}/new\nTitle: Hi\n\n你好` });
});

test('data and documents are read, and pictures are not', async () => {
  const { url, get } = await setUp({
    '/a.json': { ...json({ price: 3 }), type: 'text/html' },
    '/a.csv': { type: 'text/csv', body: 'a,b\n1,2' },
    '/file': { type: 'application/octet-stream', body: docx(['Minutes']) },
    '/a.png': { type: 'image/png', body: 'x' },
  });

  expect((await get('/a.json')).text).toBe(`URL: ${url}/a.json\n\n{"price":3}`);
  expect((await get('/a.csv')).text).toBe(`URL: ${url}/a.csv\n\na,b\n1,2`);
  expect((await get('/file')).text).toBe(`URL: ${url}/file\n\nMinutes`);
  expect(await get('/a.png')).toEqual({ ok: false, text: expect.stringContaining('image/png') });
});

test('later pages come from the same download, and the first is always fresh', async () => {
  const { url, get, requests } = await setUp({ '/long': { body: `${'x'.repeat(20_000)}END` } });

  expect((await get('/long')).text).toMatch(/read on with offset 20000\]$/);
  expect((await get('/long', 20_000)).text).toBe(`URL: ${url}/long\n\nEND`);
  expect(requests).toHaveLength(1);

  await get('/long');
  expect(requests).toHaveLength(2);
});

test('a name is looked up once, and the connection goes to that answer', async () => {
  const { port, get, looked, requests } = await setUp({ '/': { body: 'here' } });

  expect((await get(`http://docs.test:${port}/`)).text).toContain('here');
  expect(looked).toEqual(['docs.test']);
  expect(requests[0].headers.host).toBe(`docs.test:${port}`);
});

test('a server that was not granted gets no request: directly, by name or by redirect', async () => {
  const other = await site({});
  const { url, thrown, looked } = await setUp({ '/': redirect(other.url) });

  expect((await thrown('fetch', { url: other.url })).need).toEqual({
    permission: 'network',
    value: other.host,
  });

  for (const way of [url, `http://docs.test:${other.port}`]) {
    const error = await thrown('fetch', { url: way });

    expect(error).not.toBeInstanceOf(Denied);
    expect(error.message).toContain('not on the public internet');
  }

  expect(await thrown('fetch', { url: `http://else.test:${other.port}` })).toBeInstanceOf(Denied);
  expect(looked).toEqual(['docs.test']);
  expect(other.requests).toEqual([]);
});

test.each([
  ['HTTP 429 Too Many Requests: {"wait":9}', json({ wait: 9 }, 429)],
  ['HTTP 200, but with an error: {"error":"No key"}', json({ error: 'No key' })],
  ['HTTP 200, but with a captcha', { type: 'text/html', body: '<p>请完成安全验证</p>' }],
  ['an empty body', { body: '' }],
  ['redirects more than 8 times', redirect('/')],
  ['Only http and https', redirect('data:text/plain,x')],
  ['larger than 1 MB', { headers: { 'content-encoding': 'gzip' }, body: gzipSync('x'.repeat(2 ** 21)) }],
  ['The request failed', (_url, request) => void request.destroy()],
])('a fetch fails with: %s', async (why, route) => {
  const { get } = await setUp({ '/': route }, { megabytes: 1 });
  expect(await get('/')).toEqual({ ok: false, text: expect.stringContaining(why) });
});

test('a body that never ends is given up', async () => {
  const { get } = await setUp(
    { '/': (_url, _request, response) => void response.write('x') },
    { seconds: 0.1 },
  );
  expect((await get('/')).text).toContain('no complete answer within 0.1 seconds');
});
