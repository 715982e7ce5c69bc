// One gateway on PostgreSQL, with one worker and then with four. Every slot is kept busy with runs that wait for a model.

import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished, test } from 'vitest';
import { Cluster } from '../../test/support/cluster.js';
import { folder } from '../../test/support/gateway.js';
import { says, startModel } from '../../test/support/model.js';
import { pack } from '../../test/support/packs.js';
import { createDatabase, Postgres } from '../../test/support/postgres.js';
import { sized } from '../measure.js';
import { isResult } from '../rig/people.js';
import { BOTH, timedPlatforms } from '../rig/platforms.js';
import { cpuMs } from '../rig/process.js';
import { row, shown } from '../rig/table.js';

const MODEL_MS = 2000;
const SLOTS = 4;
const WARM_UP_MS = 5000;
const WINDOW_MS = sized(30_000, 10_000);

test('four workers against one', async (context) => {
  const server = await Postgres.start({ durable: true });
  onTestFinished(() => server.remove());

  const model = await startModel({ expert: () => sleep(MODEL_MS, says('Done.')) });
  const cluster = await Cluster.on(timedPlatforms(BOTH), {
    database: createDatabase(server.url),
    packs: folder(pack('writer')),
    config: { ...model.config, limits: { concurrentRuns: SLOTS } },
  });
  await cluster.add('gateway');

  // Twice as many people as four workers have slots, each of whom asks again as soon as they are answered.
  let [results, isOver] = [0, false];
  async function keepAsking(_, at) {
    const [platform, person] = [cluster.platforms[at % BOTH.length], `person${at}`];

    for (; !isOver; results++) {
      await platform.ask(person, '/ask writer a line');
      while (!isResult(await platform.next(person)));
    }
  }

  async function measure() {
    const cpu = () => cluster.members.reduce((sum, member) => sum + cpuMs(member), 0);
    await sleep(WARM_UP_MS);

    const before = { results, cpu: cpu() };
    await sleep(WINDOW_MS);
    const done = results - before.results;
    return { perSecond: (1000 * done) / WINDOW_MS, cpuEach: (cpu() - before.cpu) / done };
  }

  await cluster.add('worker');
  const people = Array.from({ length: 8 * SLOTS }, keepAsking);
  const one = await measure();

  await Promise.all([2, 3, 4].map(() => cluster.add('worker')));
  const four = await measure();
  isOver = true;
  await Promise.all(people);

  const times = four.perSecond / one.perSecond;
  row(context, {
    measure: 'Four workers against one, on PostgreSQL',
    figures: `${shown(four.perSecond, 'tasks/s')} to ${shown(one.perSecond, 'tasks/s')}: ${times.toFixed(2)} ×; ${shown(four.cpuEach, 'ms')} of CPU each`,
    target: 'at least 3.5 ×',
    met: times >= 3.5,
  });
});
