// Builds one router in a process of its own, so that the peak of memory is the router's and its cards'.

import { Router } from '../dist/src/routing/router.js';
import { percentile } from './measure.js';
import { syntheticRoster } from './routing-roster.js';

const WARM_UP = 200;

const { cards, cases } = syntheticRoster(Number(process.argv[2]), WARM_UP + 2000);
const cardsMegabytes = process.memoryUsage.rss() / 2 ** 20;

const began = performance.now();
const router = new Router(cards);
const buildSeconds = (performance.now() - began) / 1000;

const decisions = cases
  .map(({ text, expert }) => {
    const asked = performance.now();
    const { candidates } = router.route(text);
    return { ms: performance.now() - asked, right: candidates[0]?.id === expert };
  })
  .slice(WARM_UP);
const times = decisions.map(({ ms }) => ms);

console.log(
  JSON.stringify({
    buildSeconds,
    cardsMegabytes,
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
    p50: percentile(times, 0.5),
    p95: percentile(times, 0.95),
    top1: (100 * decisions.filter(({ right }) => right).length) / decisions.length,
  }),
);
