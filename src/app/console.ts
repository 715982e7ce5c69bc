// Wires the console when a browser first asks for it. Until then, none of it is loaded.

import { type Context, Hono } from 'hono';
import type { Home } from '../config/home.ts';
import type { Config } from '../contracts/config.ts';
import type { Parts } from '../server/console/views.ts';

export function lazyConsole(api: Hono, parts: Parts, home: Home, config: Config): Hono {
  let loaded: Promise<Hono> | undefined;

  async function load(): Promise<Hono> {
    const [{ consoleDoor }, { consoleViews }, { fileRoutes }, { proseBy }, { parse }] = await Promise.all([
      import('../server/console/door.ts'),
      import('../server/console/views.ts'),
      import('../server/console/files.ts'),
      import('../server/console/reader.ts'),
      import('../../adapters/markdown/parse.ts'),
    ]);
    const views = consoleViews(parts, proseBy(parse), config.timezone);
    const files = fileRoutes(parts.store.db, config.limits.fileMegabytes);
    return consoleDoor({ api, views, files, keyFile: home.consoleKey, host: config.server.host });
  }

  async function answer(c: Context): Promise<Response> {
    loaded ??= load();
    return (await loaded).fetch(c.req.raw);
  }

  return new Hono().get('/', answer).all('/console/*', answer);
}
