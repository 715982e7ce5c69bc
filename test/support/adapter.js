// One adapter with no core behind it, connected to its loopback platform.

import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { FeishuAdapter } from '../../adapters/feishu/adapter.ts';
import { SlackAdapter } from '../../adapters/slack/adapter.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { open } from './gateway.js';
import { until } from './until.js';

export const silent = pino({ level: 'silent' });

/** Starts an adapter on a platform that is open, and does not wait for it to connect. */
export async function begin(chat, receive, deadlines) {
  const warnings = [];
  const log = pino({ level: 'warn' }, { write: (line) => warnings.push(JSON.parse(line).msg) });
  const { feishu, slack } = configSchema.parse(chat.config);
  const adapter = feishu
    ? new FeishuAdapter(feishu, log, deadlines)
    : new SlackAdapter(slack, log, deadlines);
  const events = [];

  const fetch = (request) => adapter.webhook(request).catch(() => new Response(null, { status: 500 }));
  const server = serve({ fetch, port: 0, hostname: '127.0.0.1', overrideGlobalObjects: false });
  await once(server, 'listening');
  chat.gatewayUrl = `http://127.0.0.1:${server.address().port}`;

  onTestFinished(() => {
    adapter.stop();
    server.close();
  });

  adapter.start(receive ?? (async (event) => void events.push(event)));
  return { chat, adapter, events, warnings };
}

export async function connect(chat, receive, deadlines) {
  const begun = await begin(await open(chat), receive, deadlines);
  const { adapter } = begun;

  await until(
    () => adapter.status().connected,
    () => adapter.status().problem,
  );
  return begun;
}
