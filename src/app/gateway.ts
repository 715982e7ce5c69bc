// A gateway's life: take the home's lock, listen, connect and work; then the same in reverse.

import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Hono } from 'hono';
import type { Logger } from 'pino';
import { settleRestored } from '../chat/restored.ts';
import type { Home } from '../config/home.ts';
import type { Config } from '../contracts/config.ts';
import type { Language } from '../contracts/text.ts';
import { WORDS } from '../outbox/wording.ts';
import { chatApi } from '../server/chat-api.ts';
import { removeContact, writeContact } from '../server/contact.ts';
import { listen, routes } from '../server/server.ts';
import { tasksApi } from '../server/tasks-api.ts';
import { localOnly } from '../store/local-only.ts';
import { sweep } from '../tasks/retention.ts';
import { stopWithdrawn } from '../tasks/withdrawn.ts';
import { loadLocal, loadPlatforms } from './adapters.ts';
import { lazyConsole } from './console.ts';
import { openCore } from './core.ts';
import { wireRooms } from './rooms.ts';

export interface Setting {
  home: Home;
  config: Config;
  log: Logger;
  /** The operator's. */
  language: Language;
}

export interface Options {
  /** Lets go of the home's lock, which the caller has taken. */
  unlock(): void;
  /** For a gateway that lives as long as one command: it has no platform, and works only if asked to. */
  temporary?: { works: boolean; onHandover(): void };
  printCode?(code: string, platforms: string[]): void;
}

export interface Gateway {
  url: string;
  /** Work in hand gets `graceMs` to finish. */
  stop(graceMs?: number): Promise<void>;
}

const TEND_EVERY_MS = 500;
const INDEX_EVERY_MS = 5000;
const COUNT_EVERY_MS = 30_000;
const SWEEP_EVERY_MS = 3_600_000;
const GRACE_MS = 5000;

export async function startGateway(
  setting: Setting,
  { unlock, temporary, printCode = () => {} }: Options,
): Promise<Gateway> {
  const { home, config, log, language } = setting;
  removeContact(home.contact);

  const core = await openCore(home, config, log);
  const { store, roster } = core;
  core.dispatcher.hurried = !temporary;

  const platforms = temporary ? [] : await loadPlatforms(config, store.db, log);
  const local = await loadLocal(language);
  const { inbox, outbox, tasks, waits, workspaces, pairing, apiCalls, workers } = wireRooms({
    ...setting,
    core,
    platforms,
    local,
    printCode,
  });

  const api = new Hono()
    .route('/tasks', tasksApi({ ...core, tasks, waits, workspaces, home, language }))
    .route(
      '/chat',
      chatApi(store.db, (event) => inbox.receive(event, language), home.results),
    )
    .post('/handover', (c) => {
      temporary?.onHandover();
      return c.json({ leaving: temporary !== undefined });
    });

  const token = randomBytes(24).toString('base64url');
  const app = routes({ platforms, db: store.db, api, token, redact: core.redact, w: WORDS[language], log });
  app.route('/', lazyConsole(api, { ...core, tasks, waits }, home, config));
  const server = await listen(app, temporary ? { host: '127.0.0.1', port: 0 } : config.server);

  await settleRestored(store, tasks, outbox);
  await stopWithdrawn(store, roster, tasks);
  await pairing.renew(store.db, Date.now());

  for (const worker of temporary?.works === false ? [] : workers) {
    store.queue.work(temporary ? localOnly(store.db, worker) : worker);
  }
  for (const adapter of platforms) {
    adapter.start(async (event) => {
      await (event.via === 'amendment'
        ? inbox.amend(event)
        : inbox.receive(event, config.language ?? adapter.language));
    });
  }
  writeContact(home.contact, {
    url: server.url,
    token,
    pid: process.pid,
    temporary: temporary !== undefined,
  });

  // Another process may change the roster at any time, and pairing codes grow old.
  let known = roster.all;
  const stopTending = every(TEND_EVERY_MS, log, async () => {
    await roster.refresh();
    if (known !== roster.all) await stopWithdrawn(store, roster, tasks);
    known = roster.all;
    await pairing.renew(store.db, Date.now());
  });
  const stopLooking = every(TEND_EVERY_MS, log, async () => temporary || core.ownFolder.tend());
  const stopIndexing = every(INDEX_EVERY_MS, log, async () => temporary || core.indexer.current());
  const stopCounting = every(COUNT_EVERY_MS, log, () => apiCalls.store());
  const stopSweeping = every(
    SWEEP_EVERY_MS,
    log,
    async () => temporary || sweep(store.db, home, config.retentionDays, Date.now()),
  );

  async function stop(graceMs: number): Promise<void> {
    for (const adapter of platforms) adapter.stop();
    removeContact(home.contact);
    await Promise.all([
      server.close(),
      stopTending(),
      stopLooking(),
      stopIndexing(),
      stopCounting(),
      stopSweeping(),
    ]);

    // What is cut short goes back to the queue. Deliveries go on to the last, for what did finish.
    await store.queue.stop(['memory', 'lesson', 'evolution'], 0);
    await store.queue.stop(
      ['command', 'turn', 'saved', 'shortcut', 'run', 'agent', 'plan', 'alarm', 'schedule', 'expiry'],
      temporary ? 0 : graceMs,
    );
    await store.queue.stop(['delivery'], graceMs);
    await apiCalls.store();
    await core.indexer.close();
    await store.close();
    unlock();
  }

  let stopping: Promise<void> | undefined;
  return {
    url: server.url,
    stop(graceMs = GRACE_MS) {
      stopping ??= stop(graceMs);
      return stopping;
    },
  };
}

/** Does `work` now and then again and again, never two at once. Returns the way to end that. */
function every(ms: number, log: Logger, work: () => Promise<unknown>): () => Promise<void> {
  const ending = new AbortController();

  const loop = (async () => {
    do await work().catch((err) => log.error({ err }, 'upkeep failed'));
    while (await sleep(ms, true, ending).catch(() => false));
  })();

  return () => {
    ending.abort();
    return loop;
  };
}
