// A loopback web site, with a search engine over its own pages that answers as SearXNG does.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

const NOT_FOUND = { status: 404, title: '404 Not Found', paragraphs: ['There is no such page.'] };

/** `pages` maps a path to `{ title, paragraphs }` or `{ json }`, with perhaps `status`, `movedTo` or `keyword`. */
export async function startSite(pages) {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, url);
    const page =
      pathname === '/search' ? { json: found(pages, searchParams.get('q'), url) } : pages[pathname];
    const { status = 200, movedTo, json, ...article } = page ?? NOT_FOUND;

    if (movedTo) response.writeHead(301, { location: movedTo }).end();
    else if (json)
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
    else response.writeHead(status, { 'content-type': 'text/html; charset=utf-8' }).end(html(article));
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());

  const host = `127.0.0.1:${server.address().port}`;
  const url = `http://${host}`;
  return { host, url };
}

function found(pages, query, url) {
  const results = Object.entries(pages)
    .filter(([, { keyword }]) => keyword && query.includes(keyword))
    .map(([path, { title, paragraphs }]) => ({ title, url: url + path, content: paragraphs[0] }));
  return { results };
}

function html({ title, paragraphs }) {
  const body = paragraphs.map((text) => `<p>${text}</p>`).join('\n');
  return `<!doctype html><html><head><title>${title}</title></head><body><article><h1>${title}</h1>${body}</article></body></html>`;
}
