// Gateway and workers as processes of their own, on PostgreSQL.

import { test } from 'vitest';
import { sized } from '../measure.js';
import { clusterWith, keepAsking } from '../rig/cluster.js';
import { cpuMs, familyCpuMs, residentMb } from '../rig/process.js';
import { row, shown } from '../rig/table.js';

const SLOTS = 4;
const WARM_UP_MS = 6000;
const WINDOW_MS = sized(30_000, 10_000);

test('four workers against one', async (context) => {
  const cluster = await clusterWith({ modelMs: 2000, limits: { concurrentRuns: SLOTS } });
  await cluster.add('worker');

  // Twice as many people as four workers have slots.
  const people = keepAsking(cluster, 8 * SLOTS);
  const perSecond = async () => {
    await people.during(WARM_UP_MS);
    return (1000 * (await people.during(WINDOW_MS))) / WINDOW_MS;
  };

  const one = await perSecond();
  await Promise.all([2, 3, 4].map(() => cluster.add('worker')));
  const four = await perSecond();
  await people.end();

  row(context, {
    measure: 'Four workers against one, on runs that wait 2 s for a model',
    figures: `${shown(four, 'tasks a second')} to ${one.toFixed(2)}: ${(four / one).toFixed(2)} ×`,
    target: 'at least 3.5 ×',
    met: four >= 3.5 * one,
  });
});

test('what a task costs, flat out', async (context) => {
  const limits = { paced: false, concurrentRuns: 32, requestsPerHour: 100_000 };
  const cluster = await clusterWith({ modelMs: 0, limits });
  await cluster.add('worker');

  const [gateway, worker] = cluster.members;
  const spent = async () => [
    cpuMs(gateway),
    cpuMs(worker),
    familyCpuMs(cluster.server.process),
    (await cluster.column('select pg_database_size(current_database()) / 1024.0'))[0],
  ];

  const people = keepAsking(cluster, 32);
  await people.during(2 * WARM_UP_MS);

  const before = await spent();
  const tasks = await people.during(WINDOW_MS);
  const [onGateway, onWorker, inStore, stored] = (await spent()).map(
    (total, at) => (total - before[at]) / tasks,
  );
  await people.end();

  row(context, {
    measure: 'Flat out on PostgreSQL, with one gateway and one worker',
    figures: `${shown((1000 * tasks) / WINDOW_MS, 'tasks a second')}; ${shown(residentMb(gateway), 'MB')} and ${shown(residentMb(worker), 'MB')}`,
  });
  row(context, {
    measure: 'For each of those: CPU of gateway, worker and database; disk',
    figures: [...[onGateway, onWorker, inStore].map((ms) => shown(ms, 'ms')), shown(stored, 'kB')].join(', '),
  });
});
