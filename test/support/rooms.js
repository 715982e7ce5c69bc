// The whole way of a message on a platform that has no pace and no network, for stories of many messages.

import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { openCore } from '../../src/app/core.ts';
import { wireRooms } from '../../src/app/rooms.ts';
import { openHome } from '../../src/config/home.ts';
import { loadConfig } from '../../src/config/load.ts';
import { silent } from './adapter.js';
import { Installation } from './gateway.js';
import { until } from './until.js';

export async function quickRooms(settings, packs) {
  const installation = new Installation({ access: { policy: 'open' }, ...settings });
  if (packs) await installation.install(packs);

  const home = openHome(installation.home);
  const config = loadConfig(home, {});
  const core = await openCore(home, config, silent);
  const { db, queue } = core.store;

  const posts = [];
  const adapter = {
    platform: 'quick',
    lookUp: async (event) => event,
    split: (message) => [message],
    send: async ({ chat }, { kind, message, name }) => String(posts.push({ chat, kind, name, ...message })),
  };
  const { inbox, workers } = wireRooms({ core, home, config, log: silent, platforms: [], local: adapter });

  for (const worker of workers.all) queue.work(worker);
  onTestFinished(async () => {
    await queue.stop(
      workers.all.map(({ lane }) => lane),
      0,
    );
    await core.indexer.close();
    await core.store.close();
  });

  const nextJob = async () => (await queue.pending(db)).find(({ delayMs }) => delayMs < 30_000);

  async function send(user, text, { group, thread } = {}) {
    const id = randomUUID();
    const address = {
      platform: 'quick',
      chat: group ?? `dm-${user}`,
      direct: !group,
      user,
      message: id,
      thread,
    };

    await inbox.receive(
      { id, via: 'message', address, text, addressed: true, mentions: [], attachments: [] },
      'en',
    );
  }

  /** Resolves, with what was posted, once all that the message set going has ended. */
  async function say(...message) {
    const before = posts.length;

    await send(...message);
    await until(async () => !(await nextJob()));
    return posts
      .slice(before)
      .filter(({ kind }) => kind !== 'reaction')
      .map((post) => post.text)
      .join('\n');
  }

  /** Runs a job now that would have come later, and all that it sets going. */
  async function wake(lane, subject) {
    await core.store.transaction((tx) => queue.enqueue(tx, { lane, subject }), 'test');
    await until(async () => !(await nextJob()));
  }
  return { say, send, wake, posts, home, db, installation };
}
