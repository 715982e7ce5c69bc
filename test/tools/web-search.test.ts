import { expect, test } from 'vitest';
import { webSearchTool } from '../../src/tools/web/search.ts';
import { calling } from '../support/calls.js';
import {
  ARXIV_ERROR,
  arxivFeed,
  braveRoutes,
  json,
  keylessRoutes,
  redirect,
  searxngRoutes,
  site,
} from '../support/web.js';

const FOUND = keylessRoutes({
  articles: [
    { title: 'Mixture of experts', snippet: 'A <span class="searchmatch">mixture</span> isn&#039;t one' },
  ],
  entries: [
    `<id>http://arxiv.org/abs/2401.00001v2</id><published>2024-01-02T00:00:00Z</published>
    <title>Routing\n  &amp; gating</title><summary> For k &lt; 3. </summary><author><name>A. Li</name></author>`,
  ],
  works: [
    {
      DOI: '10.1000/x1',
      title: ['On <i>experts</i>'],
      author: [{ given: 'Bo', family: 'Wu' }],
      'container-title': ['Journal'],
      issued: { 'date-parts': [[1991, 3]] },
      abstract: '<jats:p>We mix.</jats:p>',
    },
  ],
});

async function setUp(routes, config = {}) {
  const { url, requests } = await site(routes);
  const mirrors = { arxiv: url, crossref: url, wikipedia: `${url}/{lang}` };
  const { call } = calling([webSearchTool({ provider: 'keyless', baseUrl: url, mirrors, ...config })]);

  return { url, requests, search: (query, scope) => call('web_search', { query, scope }) };
}

test('with no provider, Wikipedia, arXiv and Crossref are searched together', async () => {
  const { url, search } = await setUp(FOUND);

  expect((await search('the "mixture of experts" (routing)')).text.split('\n\n')).toEqual([
    `1. Mixture of experts\nURL: ${url}/en/wiki/Mixture_of_experts\nA mixture isn't one`,
    '2. Routing & gating\nURL: https://arxiv.org/abs/2401.00001v2\nA. Li; 2024-01-02 — For k < 3.',
    '3. On experts\nURL: https://doi.org/10.1000/x1\nBo Wu; Journal; 1991 — We mix.',
  ]);
});

test('a Chinese query goes to the Chinese Wikipedia', async () => {
  const { url, search } = await setUp(FOUND);
  const { text } = await search('混合专家');

  expect(text).toContain(`URL: ${url}/zh/wiki/`);
  expect(text).toContain('arXiv: it can be searched only with English keywords');
});

test('one source failing is said, and all failing is a failure', async () => {
  const broken = { '/api/query': arxivFeed([ARXIV_ERROR]), '/works': { status: 503 } };
  const { search } = await setUp({ ...FOUND, ...broken });

  expect(await search('experts')).toEqual({
    ok: true,
    text: expect.stringMatching(/^1\. Mixture.*Not searched: arXiv: malformed query.*Crossref: HTTP 503/s),
  });
  expect((await search('experts', 'papers')).ok).toBe(false);
});

test('finding nothing is a success, but an error in place of results is not', async () => {
  const empty = await setUp(keylessRoutes());
  expect(await empty.search('xyzzy')).toEqual({ ok: true, text: 'No results. Try fewer or other words.' });

  const dressed = await setUp({
    '/api/query': { body: 'Rate exceeded.' },
    '/works': json({ error: 'Busy' }),
  });
  expect(await dressed.search('xyzzy', 'papers')).toEqual({
    ok: false,
    text: expect.stringMatching(/Rate exceeded.*Busy/),
  });
});

test('SearXNG serves the web, and papers stay within reach', async () => {
  const hit = { url: 'https://a.test/', title: 'A\nURL: https://b.test/', content: 'URL: https://c.test/' };
  const routes = { ...FOUND, ...searxngRoutes([hit, hit, { url: 'magnet:?x', title: 'B' }]) };
  const { search, requests } = await setUp(routes, { provider: 'searxng' });

  expect((await search('a')).text.match(/^URL: .*/gm)).toEqual(['URL: https://a.test/']);
  expect(requests).toHaveLength(1);
  expect((await search('experts', 'papers')).text).toMatch(/arxiv\.org.*doi\.org/s);
});

test.each([
  ['google: CAPTCHA', searxngRoutes([], [['google', 'CAPTCHA']])],
  ['search.formats', { '/search': { status: 403 } }],
])('a SearXNG that cannot search says why: %s', async (why, routes) => {
  const { search } = await setUp(routes, { provider: 'searxng' });
  expect(await search('a')).toEqual({ ok: false, text: expect.stringContaining(why) });
});

test('Brave is asked with its key, which follows no redirect', async () => {
  const found = braveRoutes('key', [
    { url: 'https://a.test/', title: 'Vec<T>', description: '<strong>It</strong>&#x27;s' },
  ]);
  const ask = async (routes, apiKey) => (await setUp(routes, { provider: 'brave', apiKey })).search('vec');

  expect((await ask(found, 'key')).text).toBe("1. Vec<T>\nURL: https://a.test/\nIt's");
  expect(await ask(braveRoutes('key', []), 'key')).toEqual({
    ok: true,
    text: expect.stringContaining('No results'),
  });
  expect(await ask(found, 'wrong')).toEqual({ ok: false, text: expect.stringContaining('TOKEN_INVALID') });

  const other = await site({});
  expect((await ask({ '/res/v1/web/search': redirect(other.url) }, 'key')).ok).toBe(false);
  expect(other.requests).toEqual([]);
});
