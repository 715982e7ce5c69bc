// `skillmoe start`: the gateway, and with no platform configured, a chat beside it.

import { setTimeout as sleep } from 'node:timers/promises';
import { hasPlatform } from '../app/adapters.ts';
import { startGateway } from '../app/gateway.ts';
import type { Home } from '../config/home.ts';
import { createLog } from '../config/log.ts';
import type { Role } from '../contracts/crew.ts';
import { WORDS } from '../outbox/wording.ts';
import { consoleKey, pairingLink } from '../server/console/key.ts';
import { readContact } from '../server/contact.ts';
import { tryLock } from '../store/lock.ts';
import { poll } from '../store/polling.ts';
import { answerLines, converse, isTerminal } from './chat.ts';
import { Client, call } from './client.ts';
import { Failure } from './output.ts';
import { loadSetting } from './setting.ts';
import { spareMemory } from './spare-memory.ts';

const PATIENCE_MS = 15_000;
/** Well beyond the ten seconds that work in hand gets, and within the twenty that a service manager is told to wait. */
const STOP_MS = 18_000;

export async function start({ role }: { role: Role }): Promise<void> {
  spareMemory();

  const setting = loadSetting();
  const { home, config } = setting;
  const w = WORDS[setting.language];
  if (role !== 'all' && !config.database) throw new Failure(w.crew.needsPostgres(role));

  const alone = role === 'all' && !hasPlatform(config);
  if (alone && isTerminal()) setting.log = createLog(config, home.log);

  const asked = new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  const gateway = await startGateway(setting, {
    unlock: await takeLock(home),
    role,
    printCode: (code, platforms) => console.log(w.terminal.pairing(code, platforms)),
  });
  setting.log.info(
    { url: gateway.url, home: home.root, role },
    alone ? 'listening, with no platform configured' : 'listening',
  );

  // The link is a lasting secret, so it is for a person's screen, and not for a service's log.
  if (process.stdout.isTTY || process.env.npm_lifecycle_event === 'start')
    console.log(w.terminal.console(pairingLink(gateway.url, consoleKey(home.consoleKey))));

  const client = new Client(setting, false);
  try {
    // A service's input ends at once with no line in it, and the gateway then goes on serving.
    if (alone && isTerminal()) await Promise.race([asked, converse(client, w)]);
    else if (alone && !process.stdin.isTTY)
      await Promise.race([asked, answerLines(client).then((lines) => lines || asked)]);
    else await asked;
  } finally {
    await client.close();
    await Promise.race([gateway.stop(), tooSlow()]);
  }
}

/** While the store is away, a stop would wait for it once for each thing that it has to write. */
async function tooSlow(): Promise<never> {
  await sleep(STOP_MS);
  throw new Failure(
    'Could not stop in good order, perhaps because the database is away. Work in hand is taken up again, as after a crash.',
  );
}

/** A command's temporary gateway is asked to make way. A real one is not. */
async function takeLock(home: Home): Promise<() => void> {
  const taken = await poll({ everyMs: 100, forMs: PATIENCE_MS }, async () => {
    const unlock = tryLock(home.lock);
    if (unlock) return unlock;

    const holder = readContact(home.contact);
    const answer = holder && (await call(holder, '/handover', {}).catch(() => undefined));
    if (answer?.ok && !holder?.temporary) {
      throw new Failure(
        `A gateway is already running on ${home.root} (process ${holder?.pid}). Stop it, or set another SKILLMOE_HOME.`,
      );
    }
    return undefined;
  });
  if (taken) return taken;

  throw new Failure(
    `Another process holds ${home.lock}, and does not answer. Stop it, or set another SKILLMOE_HOME.`,
  );
}
