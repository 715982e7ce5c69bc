import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { bearerAuth } from 'hono/bearer-auth';
import { except } from 'hono/combine';
import { HTTPException } from 'hono/http-exception';
import type { Logger } from 'pino';
import type { Redact } from '../config/secrets.ts';
import { InputError } from '../config/yaml.ts';
import type { Adapter } from '../contracts/adapter.ts';
import type { Config } from '../contracts/config.ts';
import { messageOf } from '../contracts/text.ts';
import { MEGABYTE } from '../contracts/units.ts';
import { Refusal, type Words } from '../outbox/wording.ts';
import type { Db } from '../store/schema.ts';
import { limitBody } from './body.ts';

interface Parts {
  platforms: Adapter[];
  db: Db;
  api: Hono;
  token: string;
  redact: Redact;
  w: Words;
  log: Logger;
}

const LARGEST_BODY_BYTES = MEGABYTE;

export function routes({ platforms, db, api, token, redact, w, log }: Parts): Hono {
  const app = new Hono();
  const tooLarge = () => Response.json({ error: 'The body is over 1 MB.' }, { status: 413 });
  // The console's uploads have a limit of their own.
  app.use(except('/console/files', limitBody(LARGEST_BODY_BYTES, tooLarge)));

  app.get('/healthz', (c) => c.json({ ok: true }));

  app.get('/readyz', (c) => {
    const statuses = platforms.map((adapter) => [adapter.platform, adapter.status()] as const);
    const ready = statuses.every(([, { connected }]) => connected);
    return c.json(
      JSON.parse(redact(JSON.stringify({ ready, platforms: Object.fromEntries(statuses) }))),
      ready ? 200 : 503,
    );
  });

  const startedAt = Date.now();
  let metrics: Promise<() => Promise<Response>> | undefined;
  app.get('/metrics', async () => {
    metrics ??= import('./metrics.ts').then(({ createMetrics }) => createMetrics(db, platforms, startedAt));
    return (await metrics)();
  });

  app.post('/:platform{feishu|slack|github}/events', (c) => {
    const name = c.req.param('platform');
    const webhook = platforms.find(({ platform }) => platform === name)?.webhook;
    return (
      webhook?.(c.req.raw) ??
      c.json({ error: `${name} is not configured to take events by HTTP. See ${name}.mode.` }, 404)
    );
  });

  app.use('/api/*', bearerAuth({ token }));
  app.route('/api', api);
  app.get('/api/openapi.json', async (c) => c.json((await import('./openapi.ts')).describeApi(app.routes)));

  app.onError((err, c) => {
    if (err instanceof Refusal) return c.json({ error: redact(err.phrase(w)) }, 422);
    if (err instanceof HTTPException) {
      return err.res
        ? c.json({ error: 'This needs the token in gateway.json.' }, 401)
        : c.json({ error: err.message }, err.status);
    }

    const task = Number(/\/tasks\/(\d+)/.exec(c.req.path)?.[1]) || undefined;
    log.error({ task, err, path: c.req.path }, 'a request failed');
    return c.json({ error: w.failure.internal }, 500);
  });
  return app;
}

export async function listen(app: Hono, { host, port }: Config['server']) {
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));

  await once(server.listen(port, host), 'listening').catch((error) => {
    throw new InputError(
      `Cannot listen on ${host}:${port}: ${messageOf(error)}. ` +
        'Choose another with server.port in config.yaml, or with SKILLMOE_SERVER_PORT.',
    );
  });

  const address = server.address();
  const reachable = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host.includes(':') ? `[${host}]` : host;

  return {
    url: `http://${reachable}:${typeof address === 'object' ? address?.port : port}`,
    async close(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      const deadline = setTimeout(() => server.closeAllConnections(), 1000);
      await closed;
      clearTimeout(deadline);
    },
  };
}
