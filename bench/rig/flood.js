import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../../test/support/until.js';
import { median } from '../measure.js';
import { isAnnouncement, isResult } from './people.js';
import { cpuMs } from './process.js';
import { row, shown } from './table.js';

const PER_SECOND = 100;
const DRAIN_MS = 600_000;

/** Sends requests on the clock, whether or not the gateway keeps up, and adds the row once all are answered. */
export async function flood(context, gateway, next, requests) {
  const seen = { acknowledged: 0, announced: 0, results: 0 };
  const count = (post) => {
    seen.announced += isAnnouncement(post);
    seen.results += isResult(post);
  };
  for (const { arrivals } of gateway.platforms) arrivals.on('post', count);

  const [began, cpuBefore] = [performance.now(), cpuMs(gateway)];
  const backlog = [];

  for (let sent = 0; sent < requests; sent++) {
    const wait = began + (1000 * sent) / PER_SECOND - performance.now();
    if (wait > 0) await sleep(wait);

    const { platform, person, text } = next();
    const delivery = platform.compose(person, text).deliver();
    void delivery.then((acknowledged) => {
      seen.acknowledged += acknowledged;
    });
    backlog.push(sent - seen.results);
  }
  const inTime = { ...seen };

  await until(() => seen.results >= requests, undefined, DRAIN_MS).catch(() => {});
  const perSecond = (1000 * seen.results) / (performance.now() - began);
  const cpuEach = (cpuMs(gateway) - cpuBefore) / requests;
  const [early, late] = [backlog.slice(0, requests / 6), backlog.slice(-requests / 6)].map(median);

  row(context, {
    measure: '100 requests a second over 500 chats',
    figures: `${seen.results} results of ${requests}; ${inTime.acknowledged} acknowledged by the last request`,
    target: 'none lost',
    met: Object.values(seen).every((each) => each === requests),
  });
  row(context, {
    measure: 'Their backlog',
    figures: `${early} at first, ${late} at last; ${shown(perSecond, 'tasks/s')}, ${shown(cpuEach, 'ms')} of CPU each`,
    target: 'not growing',
    met: late - early < PER_SECOND / 2,
  });
}
