// Loopback web sites, and search services that refuse what the real ones refuse.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

/** A route is `{ status, type, headers, body }`, or a function of the URL, the request and the response that gives one. */
export async function site(routes) {
  const requests = [];

  const server = createServer((request, response) => {
    const url = new URL(request.url, 'http://site');
    requests.push({ url, headers: request.headers });

    const route = request.method === 'GET' ? (routes[url.pathname] ?? { status: 404 }) : { status: 405 };
    const answer = typeof route === 'function' ? route(url, request, response) : route;
    if (!answer) return;

    const { status = 200, type = 'text/plain', headers, body } = answer;
    response.writeHead(status, { 'content-type': type, ...headers }).end(body);
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());

  const { port } = server.address();
  return { port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}`, requests };
}

export const json = (value, status = 200) => ({
  status,
  type: 'application/json',
  body: JSON.stringify(value),
});
export const redirect = (location) => ({ status: 302, headers: { location } });

export function searxngRoutes(results, unresponsive_engines = []) {
  return {
    '/search': ({ searchParams: asked }) => {
      if (!asked.get('q')) return json({ error: 'No query' }, 400);
      if (asked.get('format') !== 'json') return { type: 'text/html', body: '<html></html>' };
      return json({ query: asked.get('q'), results, answers: [], unresponsive_engines });
    },
  };
}

export function braveRoutes(key, results) {
  const refuse = (code) => json({ type: 'ErrorResponse', error: { status: 422, code } }, 422);

  return {
    '/res/v1/web/search': ({ searchParams: asked }, { headers }) => {
      if (headers['x-subscription-token'] !== key) return refuse('SUBSCRIPTION_TOKEN_INVALID');
      if (!asked.get('q') || asked.get('count') > 20 || headers.accept !== 'application/json')
        return refuse('VALIDATION');
      return json({ type: 'search', ...(results.length > 0 && { web: { type: 'search', results } }) });
    },
  };
}

export function arxivFeed(entries) {
  const body = `<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom"><title>arXiv Query</title>
    <id>https://arxiv.org/api/abc</id>${entries.map((entry) => `<entry>${entry}</entry>`).join('')}</feed>`;
  return { type: 'application/atom+xml', body };
}

export const ARXIV_ERROR =
  '<id>https://arxiv.org/api/errors</id><title>Error</title><summary>malformed query</summary>';

const SELECTABLE = ['DOI', 'URL', 'title', 'abstract', 'author', 'container-title', 'issued'];

export function keylessRoutes({ entries = [], works = [], articles = [] } = {}) {
  const wikipedia = ({ searchParams: asked }, { headers }) => {
    if (!headers['user-agent']?.includes('SkillMoE')) return { status: 403, body: 'Please set a user-agent' };
    if (asked.get('format') !== 'json') return { type: 'text/html', body: '<html></html>' };
    if (asked.get('action') !== 'query' || asked.get('list') !== 'search' || !asked.get('srsearch'))
      return json({ error: { code: 'missingparam', info: 'The "srsearch" parameter must be set.' } });
    return json({ batchcomplete: '', query: { search: articles } });
  };

  return {
    '/en/w/api.php': wikipedia,
    '/zh/w/api.php': wikipedia,
    '/api/query': ({ searchParams: asked }) => {
      const terms = (asked.get('search_query') ?? '').split(' AND ');
      return arxivFeed(
        terms.every((term) => /^all:("[^"]+"|[^\s"()]+)$/.test(term)) ? entries : [ARXIV_ERROR],
      );
    },
    '/works': ({ searchParams: asked }) => {
      const isKnown = [...asked.keys()].every((key) => ['query', 'rows', 'select'].includes(key));
      if (
        !isKnown ||
        asked
          .get('select')
          ?.split(',')
          .some((field) => !SELECTABLE.includes(field))
      )
        return json({ status: 'failed', 'message-type': 'validation-failure', message: [] }, 400);
      return json({ status: 'ok', 'message-type': 'work-list', message: { items: works } });
    },
  };
}
