// A gateway's life: take the home's lock, listen, connect and work; then the same in reverse.

import { settleRestored } from '../chat/restored.ts';
import type { Home } from '../config/home.ts';
import type { Setting } from '../config/setting.ts';
import type { Role } from '../contracts/crew.ts';
import { removeContact, writeContact } from '../server/contact.ts';
import { listen } from '../server/server.ts';
import { localOnly } from '../store/local-only.ts';
import type { Lane } from '../store/queue.ts';
import type { Store } from '../store/store.ts';
import { howToMove, isUnmoved } from '../store/unmoved.ts';
import { workerId } from '../tasks/crew/identity.ts';
import { runningRoles } from '../tasks/crew/members.ts';
import { stopWithdrawn } from '../tasks/withdrawn.ts';
import { loadLocal, loadPlatforms } from './adapters.ts';
import { openCore } from './core.ts';
import { wireHttp } from './http.ts';
import { wireRooms } from './rooms.ts';
import { keepUp } from './upkeep.ts';

interface Options {
  /** Lets go of the home's lock, which the caller has taken. */
  unlock(): void;
  role?: Role;
  /** For a gateway that lives as long as one command: it has no platform, and works only if asked to. */
  temporary?: { works: boolean; onHandover(): void };
  printCode?(code: string, platforms: string[]): void;
}

export interface Gateway {
  url: string;
  /** It is a command's own and does no work, and neither does any other process. */
  isIdle: boolean;
  /** Work in hand gets `graceMs` to finish. */
  stop(graceMs?: number): Promise<void>;
}

const GRACE_MS = 5000;
const CAN_WAIT: Lane[] = ['memory', 'lesson', 'evolution'];

export async function startGateway(
  setting: Setting,
  { unlock, role = 'all', temporary, printCode = () => {} }: Options,
): Promise<Gateway> {
  const { home, config, log, language } = setting;
  removeContact(home.contact);

  const core = await openCore(home, config, log);
  const { store, roster } = core;
  core.dispatcher.hurried = !temporary;

  const platforms = temporary || role === 'worker' ? [] : await loadPlatforms(config, store.db, log);
  const local = await loadLocal(language, store.db);
  const lacking = temporary && (await unserved(store, home));
  const duties = temporary ? (temporary.works ? lacking : undefined) : role;

  const rooms = wireRooms({
    ...setting,
    core,
    platforms,
    local,
    role: store.isShared ? (duties ?? 'gateway') : 'all',
    printCode,
  });
  const { inbox, outbox, tasks, crew, pairing, apiCalls, workers } = rooms;
  if (store.isShared) await crew.read();

  const { app, token } = wireHttp(setting, {
    core,
    rooms,
    platforms,
    local,
    onHandover: temporary?.onHandover,
  });
  const server = await listen(app, temporary ? { host: '127.0.0.1', port: 0 } : config.server);

  if (await isUnmoved(store, home)) log.warn(howToMove(home));
  await settleRestored(store, tasks, rooms.schedules, outbox);
  await stopWithdrawn(store, roster, tasks);
  await pairing.renew(store, Date.now());

  for (const worker of duties ? workers[duties] : []) {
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

  const endUpkeep = keepUp(core, rooms, setting, !temporary);

  async function stop(graceMs: number): Promise<void> {
    for (const adapter of platforms) adapter.stop();
    removeContact(home.contact);
    await server.close();

    // What is cut short goes back to the queue. Deliveries go on to the last, for what did finish.
    await store.queue.stop(CAN_WAIT, 0);
    await store.queue.stop(
      workers.all.map(({ lane }) => lane).filter((lane) => lane !== 'delivery'),
      temporary ? 0 : graceMs,
    );
    await store.queue.stop(['delivery'], graceMs);
    await endUpkeep();
    await apiCalls.store();
    await core.indexer.close();
    await store.close();
    unlock();
  }

  let stopping: Promise<void> | undefined;
  return {
    url: server.url,
    isIdle: !duties && (lacking === 'all' || lacking === 'worker'),
    stop(graceMs = GRACE_MS) {
      stopping ??= stop(graceMs);
      return stopping;
    },
  };
}

/** A command's own gateway does only the work that no running process does. */
async function unserved(store: Store, home: Home): Promise<Role | undefined> {
  const running = store.isShared ? await runningRoles(store.db, workerId(home, store), Date.now()) : [];
  const lacks = (role: Role) => !running.includes(role) && !running.includes('all');

  if (lacks('gateway')) return lacks('worker') ? 'all' : 'gateway';
  return lacks('worker') ? 'worker' : undefined;
}
