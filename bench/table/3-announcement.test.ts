// One message at a time. Ours routes it, stores a task and announces it; the others echo it.

import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { inTurns, median, sized } from '../measure.js';
import { chatSdk, floor, ours } from '../rig/bots.js';
import { crowd, runTask } from '../rig/people.js';
import { rosterOf } from '../rig/roster.js';
import { ratio } from '../rig/table.js';

const ROUNDS = { warmUp: sized(200, 50), rounds: sized(100, 50) };
const CHATS = 150;
/** For what a bot does after its last post, so that the next one has the machine to itself. */
const REST_MS = 10;

const echo = ({ platform, person, text }) => platform.ask(person, text);

test('message to announcement', async (context) => {
  const roster = await rosterOf(200);
  const [gateway, bare, peer] = [
    await ours(roster, { limits: { paced: false } }),
    await floor(),
    await chatSdk(),
  ];
  for (const bot of [gateway, bare, peer]) await bot.start();

  const sampler = (platform, answer) => {
    const next = crowd([platform], roster.requests, CHATS);
    return async () => sleep(REST_MS, (await answer(next())).answerMs);
  };
  const samplers = [
    ...gateway.platforms.map((platform) => sampler(platform, runTask)),
    ...[...bare.platforms, ...peer.platforms].map((platform) => sampler(platform, echo)),
  ];
  const [feishu, slack, bareFeishu, bareSlack, peerSlack] = (await inTurns(samplers, ROUNDS)).map(median);

  ratio(context, 'Message to announcement, Feishu', 'ms', feishu, ["the floor's echo", bareFeishu], 3);
  ratio(context, 'Message to announcement, Slack', 'ms', slack, ["the floor's echo", bareSlack], 3);
  ratio(context, 'The same', 'ms', slack, ["Chat SDK's echo", peerSlack]);
});
