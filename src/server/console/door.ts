// The way into the console. Its page is public and holds no data. Its routes want the key as a bearer token, which a
// browser never adds by itself, and both refuse another site's requests and any name that could have been rebound.

import { isIP } from 'node:net';
import { Hono, type MiddlewareHandler } from 'hono';
import { timingSafeEqual } from 'hono/utils/buffer';
import { consoleKey } from './key.ts';
import { pageRoutes } from './page.ts';

interface Parts {
  /** The gateway's own API, which the page calls too. */
  api: Hono;
  views: Hono;
  files: Hono;
  keyFile: string;
  /** What the gateway listens on. */
  host: string;
}

export function consoleDoor({ api, views, files, keyFile, host }: Parts): Hono {
  const ownSite: MiddlewareHandler = async (c, next) => {
    const asked = new URL(c.req.url);
    const name = asked.hostname.replace(/^\[|\]$/g, '');
    const origin = c.req.header('origin') ?? asked.origin;

    if (!isIP(name) && name !== 'localhost' && name !== host.toLowerCase())
      return c.json({ error: 'The console answers only at localhost, an IP address or server.host.' }, 403);
    if (origin !== asked.origin) return c.json({ error: 'The console answers only its own page.' }, 403);

    c.header('x-content-type-options', 'nosniff');
    c.header('cross-origin-resource-policy', 'same-origin');
    c.header('cache-control', 'no-store');
    return next();
  };

  const paired: MiddlewareHandler = async (c, next) =>
    (await timingSafeEqual(c.req.header('authorization') ?? '', `Bearer ${consoleKey(keyFile)}`))
      ? next()
      : c.json({ error: 'This needs the link that `skillmoe console` prints.' }, 401);

  return (
    new Hono()
      .use(ownSite)
      .route('/', pageRoutes())
      .use(paired)
      .route('/console/api', api)
      .route('/console/views', views)
      .route('/console/files', files)
      // The gateway's own handler words every error.
      .onError((error) => {
        throw error;
      })
  );
}
