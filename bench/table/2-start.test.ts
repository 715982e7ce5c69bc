// From the spawn until every platform is connected, which for ours is when `/readyz` says so.

import { test } from 'vitest';
import { inTurns, median, sized } from '../measure.js';
import { chatSdk, floor, ours } from '../rig/bots.js';
import { rosterOf } from '../rig/roster.js';
import { ratio } from '../rig/table.js';

const ROUNDS = { warmUp: 1, rounds: sized(7, 3) };

const starting = (bot) => async () => {
  const began = performance.now();
  await bot.start();
  const ms = performance.now() - began;

  await bot.stop();
  return ms;
};

test('start to ready', async (context) => {
  const roster = await rosterOf(200);
  const bots = [await ours(roster), await floor(), await ours(roster, { on: ['slack'] }), await chatSdk()];
  const [both, bare, slackAlone, peer] = (await inTurns(bots.map(starting), ROUNDS)).map(median);

  ratio(context, 'Start to ready', 'ms', both, ["the floor's", bare], 2);
  ratio(context, 'The same, with Slack alone', 'ms', slackAlone, ["Chat SDK's", peer]);
});
