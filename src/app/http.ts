// Wires what a gateway serves over HTTP: the probes, the platforms' events, the API and the console.

import { randomBytes } from 'node:crypto';
import { Hono } from 'hono';
import type { Setting } from '../config/setting.ts';
import type { Adapter } from '../contracts/adapter.ts';
import { MEGABYTE } from '../contracts/units.ts';
import { WORDS } from '../outbox/wording.ts';
import { chatApi } from '../server/chat-api.ts';
import { routes } from '../server/server.ts';
import { tasksApi } from '../server/tasks-api.ts';
import type { loadLocal } from './adapters.ts';
import { lazyConsole } from './console.ts';
import type { Core } from './core.ts';
import type { Rooms } from './rooms.ts';

interface Parts {
  core: Core;
  rooms: Rooms;
  platforms: Adapter[];
  local: Awaited<ReturnType<typeof loadLocal>>;
  /** Absent for a gateway that does not make way. */
  onHandover?(): void;
}

export function wireHttp({ home, config, log, language }: Setting, parts: Parts) {
  const { core, rooms, platforms, local, onHandover } = parts;
  const { inbox, tasks, waits, workspaces, crew } = rooms;
  const { db } = core.store;

  const chat = chatApi(
    db,
    (event) => inbox.receive(event, language),
    (file) => local.attach(file, config.limits.fileMegabytes * MEGABYTE),
    home.results,
  );
  const api = new Hono()
    .route('/tasks', tasksApi({ ...core, crew, tasks, waits, workspaces, home, language }))
    .route('/chat', chat)
    .post('/handover', (c) => {
      onHandover?.();
      return c.json({ leaving: onHandover !== undefined });
    });

  const token = randomBytes(24).toString('base64url');
  const app = routes({ platforms, db, api, token, redact: core.redact, w: WORDS[language], log });
  app.route('/', lazyConsole(api, { ...core, tasks, waits }, home, config));
  return { app, token };
}
