// One process does 20,000 whole tasks, of which 6,000 come in one minute. Each has an announcement, a run and a
// review that each call the model, a result, and the announcement's last edit. The home after 2,000 and after all
// then serve as the small and the large store, whose 500 conversations are ten times as long too.

import { test } from 'vitest';
import { folder } from '../../test/support/gateway.js';
import { median, sized } from '../measure.js';
import { copyHome, ours } from '../rig/bots.js';
import { flood } from '../rig/flood.js';
import { crowd, runTasks } from '../rig/people.js';
import { residentMb } from '../rig/process.js';
import { rosterOf } from '../rig/roster.js';
import { row, shown } from '../rig/table.js';
import { tenfold } from '../rig/tenfold.js';

const TENTH = sized(2000, 200);
const LOOKS = 10;
const CHATS = 500;
const AT_ONCE = 32;

test('20,000 tasks', async (context) => {
  const { requests, home } = await rosterOf(200);
  const limits = { paced: false, concurrentRuns: AT_ONCE, queuedRuns: 3 * TENTH };
  const gateway = await (await ours({ home }, { limits })).start();
  const lately = [];
  const next = crowd(gateway.platforms, requests, CHATS, lately);

  /** The median of the memory meanwhile, since it rises and falls with each collection. */
  async function tenth() {
    const looks = [];
    while (looks.length < LOOKS) {
      await runTasks(next, TENTH / LOOKS, AT_ONCE);
      looks.push(residentMb(gateway));
    }
    return median(looks);
  }

  await tenth();
  const small = { home: folder(), requests, lately: [...lately] };
  await copyHome(gateway.home, small.home);

  const memory = [await tenth()];
  await flood(context, gateway, next, 3 * TENTH);
  while (memory.length < 6) memory.push(await tenth());
  await gateway.stop();

  await tenfold(context, '20,000 tasks and their messages', { home: gateway.home, requests, lately }, [
    'with 2,000',
    small,
  ]);
  row(context, {
    measure: 'Memory over 20,000 tasks',
    figures: `${shown(memory[0], 'MB')} in the second 2,000, ${shown(memory.at(-1), 'MB')} in the last`,
    target: 'flat, within 10%',
    met: memory.at(-1) <= 1.1 * memory[0],
  });
});
