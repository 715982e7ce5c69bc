// A gateway on a PostgreSQL of its own, which waits for the disk, and people who keep it busy.

import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { Cluster } from '../../test/support/cluster.js';
import { folder } from '../../test/support/gateway.js';
import { says, startModel } from '../../test/support/model.js';
import { pack } from '../../test/support/packs.js';
import { createDatabase, Postgres } from '../../test/support/postgres.js';
import { isResult } from './people.js';
import { BOTH, timedPlatforms } from './platforms.js';

/** The expert's model takes `modelMs` to answer. */
export async function clusterWith({ modelMs, limits }) {
  const server = await Postgres.start({ durable: true });
  onTestFinished(() => server.remove());

  const model = await startModel({ expert: () => sleep(modelMs, says('Done.')) });
  const cluster = await Cluster.on(timedPlatforms(BOTH, limits), {
    database: createDatabase(server.url),
    packs: folder(pack('writer')),
    config: { ...model.config, limits },
  });
  await cluster.add('gateway');
  return Object.assign(cluster, { server });
}

/** Each person asks again as soon as they are answered. */
export function keepAsking({ platforms }, people) {
  const tally = { results: 0, isOver: false };

  async function person(_, at) {
    const platform = platforms[at % platforms.length];
    platform.arrivals.setMaxListeners(0);

    for (; !tally.isOver; tally.results++) {
      const { post } = await platform.ask(`person${at}`, '/ask writer a line');
      const last = platform.posts.findLast(({ chat }) => chat === post.chat);
      if (!isResult(last)) await platform.next(`person${at}`);
    }
  }
  const all = Promise.all(Array.from({ length: people }, person));

  return {
    /** How many results come in a while. */
    async during(ms) {
      const before = tally.results;
      await sleep(ms);
      return tally.results - before;
    },
    end() {
      tally.isOver = true;
      return all;
    },
  };
}
