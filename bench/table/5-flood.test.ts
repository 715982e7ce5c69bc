// Requests come on the clock, whether or not the gateway keeps up. Each is a whole task: an announcement, a run
// and a review that each call the model, a result, and the announcement's last edit.

import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { until } from '../../test/support/until.js';
import { median, sized } from '../measure.js';
import { ours } from '../rig/bots.js';
import { crowd, isAnnouncement, isResult, runTasks } from '../rig/people.js';
import { cpuMs } from '../rig/process.js';
import { rosterOf } from '../rig/roster.js';
import { row, shown } from '../rig/table.js';

const PER_SECOND = 100;
const SECONDS = sized(60, 15);
const REQUESTS = PER_SECOND * SECONDS;
const CHATS = 500;
const DRAIN_MS = 180_000;

test('100 requests a second', async (context) => {
  const roster = await rosterOf(200);
  const limits = { paced: false, concurrentRuns: 32, queuedRuns: REQUESTS };
  const gateway = await (await ours(roster, { limits })).start();
  const next = crowd(gateway.platforms, roster.requests, CHATS);
  await runTasks(next, CHATS, 16);

  const seen = { acknowledged: 0, announced: 0, results: 0 };
  for (const { arrivals } of gateway.platforms) {
    arrivals.on('post', (post) => {
      seen.announced += isAnnouncement(post);
      seen.results += isResult(post);
    });
  }

  const [began, cpuBefore] = [performance.now(), cpuMs(gateway)];
  const backlog = [];
  for (let sent = 0; sent < REQUESTS; sent++) {
    const wait = began + (1000 * sent) / PER_SECOND - performance.now();
    if (wait > 0) await sleep(wait);

    const { platform, person, text } = next();
    void platform
      .compose(person, text)
      .deliver()
      .then((acknowledged) => {
        seen.acknowledged += acknowledged;
      });
    backlog.push(sent - seen.results);
  }

  await until(() => seen.results >= REQUESTS, undefined, DRAIN_MS).catch(() => {});
  const cpuEach = (cpuMs(gateway) - cpuBefore) / REQUESTS;
  const [early, late] = [backlog.slice(0, REQUESTS / 6), backlog.slice(-REQUESTS / 6)].map(median);

  row(context, {
    measure: '100 requests a second over 500 chats',
    figures: `${seen.results} results of ${REQUESTS}; ${early} open at first, ${late} at last; ${shown(cpuEach, 'ms')} of CPU each`,
    target: 'none lost, no growing backlog',
    met: Object.values(seen).every((count) => count === REQUESTS) && late - early < PER_SECOND / 2,
  });
});
