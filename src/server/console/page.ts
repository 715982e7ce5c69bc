// The page and its assets. The browser loads the compiler's output as it is, and finds preact through an import map.

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { type Context, Hono } from 'hono';
import { productPath } from '../../config/product.ts';

const LIBRARIES = ['preact', 'preact/hooks', 'preact/jsx-runtime'];
const TYPES: Record<string, string> = { '.css': 'text/css', '.svg': 'image/svg+xml' };

const addressOf = (library: string) => `/console/lib/${library}.js`;
const IMPORT_MAP = JSON.stringify({
  imports: Object.fromEntries(LIBRARIES.map((library) => [library, addressOf(library)])),
});

const POLICY = [
  "default-src 'none'",
  `script-src 'self' 'sha256-${createHash('sha256').update(IMPORT_MAP).digest('base64')}'`,
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

const PAGE = `<!doctype html>
<html>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
  <title>SkillMoE</title>
  <link rel="icon" href="/console/assets/icon.svg">
  <link rel="stylesheet" href="/console/assets/style.css">
  <script type="importmap">${IMPORT_MAP}</script>
  <script type="module" src="/console/code/main.js"></script>
  <body></body>
</html>
`;

export function pageRoutes(): Hono {
  const app = new Hono()
    .get('/', (c) =>
      c.html(PAGE, 200, {
        'content-security-policy': POLICY,
        'referrer-policy': 'no-referrer',
      }),
    )
    .get('/console/assets/:name{[a-z]+\\.[a-z]+}', (c) =>
      send(c, productPath(`console/assets/${c.req.param('name')}`)),
    )
    .get('/console/code/:name{[a-z][a-z/-]*\\.js}', (c) =>
      send(c, productPath(`dist/console/${c.req.param('name')}`)),
    );

  const { resolve } = createRequire(import.meta.url);
  for (const library of LIBRARIES) app.get(addressOf(library), (c) => send(c, resolve(library)));
  return app;
}

async function send(c: Context, path: string): Promise<Response> {
  const text = await readFile(path, 'utf8').catch(() => undefined);
  if (text === undefined) return c.notFound();

  return c.body(text, 200, { 'content-type': `${TYPES[extname(path)] ?? 'text/javascript'}; charset=utf-8` });
}
