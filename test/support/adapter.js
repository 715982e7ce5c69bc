// One adapter with no core behind it, connected to its loopback platform.

import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { FeishuAdapter } from '../../adapters/feishu/adapter.ts';
import { GitHubAdapter } from '../../adapters/github/adapter.ts';
import { SlackAdapter } from '../../adapters/slack/adapter.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { open } from './gateway.js';
import { until } from './until.js';

export const silent = pino({ level: 'silent' });

/** A second adapter on the same platform finds the first one's bookmarks, as after a restart. */
function adapterFor(chat, log, deadlines) {
  const { feishu, slack, github } = configSchema.parse(chat.config);
  if (feishu) return new FeishuAdapter(feishu, log, deadlines);
  if (slack) return new SlackAdapter(slack, log, deadlines);

  chat.bookmarks ??= new Map();
  return new GitHubAdapter(github, chat.bookmarks, log, deadlines);
}

/** Starts an adapter on a platform that is open, and does not wait for it to connect. */
export async function begin(chat, receive, deadlines) {
  const warnings = [];
  const log = pino({ level: 'warn' }, { write: (line) => warnings.push(JSON.parse(line).msg) });
  const adapter = adapterFor(chat, log, deadlines);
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
