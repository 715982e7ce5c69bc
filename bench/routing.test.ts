// The local stage: its quality on public sets beside NLP.js, and its cost on large rosters.

import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { Router } from '../dist/src/routing/router.js';
import { byRouter, runRouting } from '../src/eval/routing.ts';
import { routingSummary } from '../src/eval/routing-figures.ts';
import { percentile, SMALL } from './measure.js';
import { cardsOf, casesOf, needData } from './routing-data.js';
import { nlpjs } from './routing-nlpjs.js';

const ROWS = [
  ['clinc150', 10, { top1: 82, recall20: 97, coverage: 55, precision: 95 }],
  ['clinc150', 100, { top1: 91, recall20: 99, coverage: 80, precision: 95 }],
  ['massive-zh-domains', 10, { top1: 72, coverage: 30, precision: 93 }],
  ['massive-zh-domains', 100, { top1: 86, coverage: 60, precision: 94 }],
  ['toole', 0, { top1: 47, recall20: 79, coverage: 8, precision: 95 }],
].filter(([, examples]) => !SMALL || examples < 100);

const ratio = (ours, theirs) => `${(ours / theirs).toFixed(2)}×`;

/** One pass, since NLP.js remembers the texts that it has seen. */
async function measure(build, cards, cases) {
  const began = performance.now();
  const way = await build(cards);
  const buildMs = performance.now() - began;

  const attempts = await runRouting(cases, way, { repeat: 1 });
  const times = attempts.map(({ ms }) => ms);
  return { ...routingSummary(attempts, false).figures, buildMs, decisionMs: percentile(times, 0.5) };
}

test.for(ROWS)('%s with %i examples a card', async ([set, examples, least], context) => {
  needData(context);
  const cards = cardsOf(set, examples === 100 ? 'cards-100' : 'cards');
  const cases = casesOf(set, cards).slice(0, SMALL ? 400 : undefined);

  const ours = await measure((all) => byRouter(new Router(all)), cards, cases);
  const theirs = await measure(await nlpjs(set.includes('-zh') ? 'zh' : 'en'), cards, cases);

  const beside = (name, digits) =>
    `${ours[name].toFixed(digits)} to ${theirs[name].toFixed(digits)} (${ratio(ours[name], theirs[name])})`;
  console.log(
    `${set}, ${examples} examples: top-1 ${ours.top1}, recall@20 ${ours.recall20}, ` +
      `coverage ${ours.coverage}, precision ${ours.precision}.\n` +
      `  Ours to NLP.js: top-1 ${beside('top1', 1)}, build ms ${beside('buildMs', 0)}, ` +
      `median decision ms ${beside('decisionMs', 3)}.`,
  );

  for (const [name, limit] of Object.entries(least))
    expect.soft(ours[name] ?? 0, name).toBeGreaterThanOrEqual(limit);
  expect.soft(ours.top1, 'top-1 beside NLP.js').toBeGreaterThan(theirs.top1);
  expect.soft(ours.decisionMs, 'decision time beside NLP.js').toBeLessThan(theirs.decisionMs);
});

test.for([
  [200, 1],
  [SMALL ? 500 : 10_000, 5],
])('with %i experts a decision takes under %i ms', async ([size, mostMs]) => {
  const script = fileURLToPath(new URL('routing-scale.js', import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [script, String(size)]);
  const { buildSeconds, cardsMegabytes, peakMegabytes, p50, p95, top1 } = JSON.parse(stdout);

  console.log(
    `${size} experts with 30 examples: built in ${buildSeconds.toFixed(1)} s, ` +
      `peak RSS ${peakMegabytes.toFixed(0)} MB (${cardsMegabytes.toFixed(0)} before the build), ` +
      `decision P50 ${p50.toFixed(2)} ms and P95 ${p95.toFixed(2)} ms, synthetic top-1 ${top1.toFixed(1)}.`,
  );

  expect.soft(p50, 'median decision ms').toBeLessThan(mostMs);
  expect.soft(buildSeconds, 'build seconds').toBeLessThan(120);
  expect.soft(peakMegabytes, 'peak RSS in MB').toBeLessThan(400);
});
