import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Cluster } from '../support/cluster.js';
import { Feishu } from '../support/feishu.js';
import { folder } from '../support/gateway.js';
import { createDatabase, Postgres } from '../support/postgres.js';
import { Slack } from '../support/slack.js';
import { storeOf } from '../support/store.js';
import { expectOneResultEach, FULL, storm, stormPacks } from '../support/storm.js';

const SIZE = { gapMs: 400, ...(FULL ? { requests: 400, blows: 60 } : { requests: 100, blows: 16 }) };
const ROLES = ['gateway', 'gateway', 'worker', 'worker', 'worker'];

/** A short absence is not noticed. After a long one, the others have taken over. */
const SHORT_MS = 2000;
const LONG_MS = 25_000;

test('two gateways and three workers are killed and frozen, the database crashes, and every request has one result', {
  timeout: FULL ? 1_800_000 : 400_000,
}, async () => {
  const server = await Postgres.start({ durable: true });
  onTestFinished(() => server.remove());

  const platforms = [new Feishu('websocket'), new Slack('socket')];
  const database = createDatabase(server.url);
  const cluster = await Cluster.on(platforms, { database, packs: stormPacks(1500) });
  await Promise.all(ROLES.map((role) => cluster.add(role)));

  const absent = new Map();
  const struck = { killed: 0, frozen: 0, restarts: 0 };

  async function kill(member, forMs) {
    struck.killed++;
    await member.stop('SIGKILL');
    await sleep(forMs);
    await restarting;
    await member.start({ ready: false });
  }

  async function freeze(member, forMs) {
    struck.frozen++;
    member.process.kill('SIGSTOP');
    await sleep(forMs);
    member.process.kill('SIGCONT');
  }

  async function crashDatabase() {
    struck.restarts++;
    await server.down('SIGQUIT');
    await sleep(SHORT_MS);
    await server.up();
  }

  let restarting;
  const { sent, counts } = await storm(platforms, SIZE, async (blow, chance) => {
    const [which, how, length] = [chance(), chance(), chance()];
    if (blow === SIZE.blows / 2) {
      restarting = crashDatabase();
      return;
    }

    // One of each role is spared, or for most of the storm nothing would happen.
    const present = () => cluster.members.filter((member) => !absent.has(member));
    const exposed = () =>
      present().filter((one) => present().some((other) => other !== one && other.role === one.role));
    while (exposed().length === 0) await Promise.race(absent.values());

    const member = exposed()[Math.floor(which * exposed().length)];
    const absence = (how < 0.5 ? kill : freeze)(member, length < 0.5 ? SHORT_MS : LONG_MS);
    absent.set(
      member,
      absence.then(() => absent.delete(member)),
    );
  });

  await Promise.all([restarting, ...absent.values()]);
  const tally = await expectOneResultEach(await storeOf({ home: folder(), database }), sent);
  if (FULL) console.log({ ...counts, ...struck, ...tally });

  expect(Math.min(struck.killed, struck.frozen, struck.restarts, tally.startedOver)).toBeGreaterThan(0);
  expect(tally.givenUp).toBeLessThan(SIZE.requests / 20);
  expect(cluster.members.map(({ process }) => process.exitCode)).toEqual(ROLES.map(() => null));
});
