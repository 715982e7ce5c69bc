// People ask how their tasks stand: first of a gateway with nothing to do, then while all those tasks stream.

import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../../test/support/until.js';
import { inTurns, percentile, sized } from '../measure.js';
import { ours } from '../rig/bots.js';
import { crowd, isResult, runTask } from '../rig/people.js';
import { peakMb } from '../rig/process.js';
import { rosterOf } from '../rig/roster.js';
import { ratio, row, shown } from '../rig/table.js';

const RUNS = 200;
const ROUNDS = { warmUp: 100, rounds: sized(600, 200) };
const REST_MS = 10;
/** Longer than the measurement. */
const STREAM = { response: { content: 'word '.repeat(3000) }, chunkSize: 5, latency: 200 };

/** Gives each person a task by `give`, and returns the p95 of asking after it once `ready` has resolved. */
async function statusTimes(next, give, ready) {
  const tasks = [];
  while (tasks.length < RUNS) {
    const request = next();
    const { post } = await give(request);
    tasks.push({ ...request, number: /#(\d+)/.exec(post.text)[1] });
  }
  await ready?.();

  let turn = 0;
  const ask = async () => {
    const { platform, person, number } = tasks[turn++ % RUNS];
    const asked = await platform.ask(person, `!status ${number}`);

    expect(asked.post.text).toContain(`#${number}`);
    return sleep(REST_MS, asked);
  };

  const [samples] = await inTurns([ask], ROUNDS);
  const p95 = (name) =>
    percentile(
      samples.map((sample) => sample[name]),
      0.95,
    );
  return { ack: p95('ackMs'), status: p95('answerMs') };
}

test('200 runs that stream', async (context) => {
  const roster = await rosterOf(200);
  const gateway = await (await ours(roster, { limits: { concurrentRuns: RUNS } })).start();
  const { platforms, model } = gateway;
  const next = crowd(platforms, roster.requests, RUNS);

  const idle = await statusTimes(next, runTask);

  model.mock.clearRequests();
  model.mock.prependFixture({ match: { predicate: ({ tools }) => tools?.length > 0 }, ...STREAM });
  const streaming = () => until(() => model.mock.getRequests().length >= RUNS);
  const busy = await statusTimes(next, ({ platform, person, text }) => platform.ask(person, text), streaming);

  const { tasks } = await gateway.api('/tasks');
  expect(tasks.filter(({ state }) => state !== 'running')).toEqual([]);
  expect(platforms.flatMap(({ posts }) => posts.filter(isResult))).toHaveLength(RUNS);

  ratio(context, 'Acknowledgement, p95, while 200 runs stream', 'ms', busy.ack, ['idle', idle.ack], 5);
  ratio(context, '`status`, p95, meanwhile', 'ms', busy.status, ['idle', idle.status], 5);
  row(context, {
    measure: 'Peak memory meanwhile',
    figures: shown(peakMb(gateway), 'MB'),
    target: 'under 400 MB',
    met: peakMb(gateway) < 400,
  });
});
