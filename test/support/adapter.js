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

export async function connect(chat, receive) {
  await open(chat);
  const { feishu, slack } = configSchema.parse(chat.config);
  const adapter = feishu ? new FeishuAdapter(feishu, silent) : new SlackAdapter(slack, silent);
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
  await until(
    () => adapter.status().connected,
    () => adapter.status().problem,
  );
  return { chat, adapter, events };
}
