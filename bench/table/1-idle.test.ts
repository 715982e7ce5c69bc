// All four bots sit through the same minute.

import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { sized } from '../measure.js';
import { chatSdk, floor, ours } from '../rig/bots.js';
import { cpuMs, residentMb } from '../rig/process.js';
import { rosterOf } from '../rig/roster.js';
import { ratio, row } from '../rig/table.js';

const IDLE_MS = sized(60_000, 15_000);

test('an idle minute', async (context) => {
  const roster = await rosterOf(200);
  const both = await (await ours(roster)).start();
  const bare = await (await floor()).start();
  const slackAlone = await (await ours(roster, { on: ['slack'] })).start();
  const peer = await (await chatSdk()).start();

  const calls = () => both.platforms.flatMap((platform) => platform.calls).length;
  const before = { cpuMs: cpuMs(both), calls: calls() };
  await sleep(IDLE_MS);
  const share = (100 * (cpuMs(both) - before.cpuMs)) / IDLE_MS;
  const called = calls() - before.calls;

  ratio(
    context,
    'Memory after an idle minute',
    'MB',
    residentMb(both),
    ["the floor's", residentMb(bare)],
    1.4,
  );
  ratio(context, 'The same, with Slack alone', 'MB', residentMb(slackAlone), [
    "Chat SDK's",
    residentMb(peer),
  ]);
  row(context, {
    measure: 'Work in that minute',
    figures: `${share.toFixed(2)}% of a core, ${called} platform calls`,
    target: 'under 1%, and none',
    met: share < 1 && called === 0,
  });
});
