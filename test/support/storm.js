// A bad day, from a seed: requests on both platforms while the gateway is killed, events come twice, sockets
// drop, responses are lost and the platforms answer 429 and 500.

import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { folder, gatewayOn } from './gateway.js';
import { pack } from './packs.js';

const SCRIPT = `
  const [job] = /job-\\d+/.exec(brief.request);
  const files = job.endsWith('0') ? [job + '.txt'] : [];
  for (const file of files) fs.writeFileSync(file, job);
  await new Promise((resolve) => setTimeout(resolve, 100));
  console.log(JSON.stringify({ text: 'Finished ' + job + '.', files }));`;

const FAULTS = ['lose', 'lose', 429, 500];
const FAULT_RATE = 0.12;

/** Numbers from 0 to 1. Each use has its own stream, so that timing cannot change the plan. */
function randoms(seed) {
  const numbers = fc.sample(fc.noBias(fc.integer({ min: 0, max: 999_999 })), { seed, numRuns: 5000 });
  let at = 0;
  return () => numbers[at++ % numbers.length] / 1e6;
}

/** Resolves once every request has been acknowledged and the last kill is over. The faults then stop. */
export async function storm(platforms, { seed, requests, kills }) {
  const gateway = await gatewayOn(platforms, {
    killable: true,
    packs: folder(pack('worker', { script: SCRIPT })),
  });
  const [plan, luck] = [randoms(seed), randoms(seed + 1)];
  const pick = (random, count) => Math.floor(random() * count);
  const counts = { kills: 0, redeliveries: 0, drops: 0, faults: 0 };

  for (const chat of platforms) {
    chat.chaos = () => {
      if (luck() >= FAULT_RATE) return undefined;
      counts.faults++;
      return FAULTS[pick(luck, FAULTS.length)];
    };
  }

  /** As a platform does: again and again until it is acknowledged, and sometimes once more. */
  async function deliver(message, twice) {
    for (let times = twice ? 2 : 1; times > 0; times--) {
      while (!(await Promise.race([message.deliver().catch(() => false), sleep(3000)]))) {
        counts.redeliveries++;
        await sleep(150);
      }
      if (times > 1) await sleep(1500).then(() => counts.redeliveries++);
    }
  }

  const killAfter = new Set();
  while (killAfter.size < kills) killAfter.add(pick(plan, requests));

  const sent = [];
  for (let job = 0; job < requests; job++) {
    const chat = platforms[job % platforms.length];
    const place = plan() < 0.3 ? {} : { in: `room${pick(plan, 12)}`, mention: true };
    const message = chat.compose(`person${pick(plan, 20)}`, `worker job-${job}`, place);

    sent.push({ job, chat, message, direct: !place.in, acknowledged: deliver(message, plan() < 0.15) });
    await sleep(plan() * 200);

    if (plan() < 0.04 && chat.sockets.size > 0) {
      chat.dropSockets();
      counts.drops++;
    }
    if (killAfter.has(job)) {
      await sleep(plan() * 600);
      await gateway.stop('SIGKILL');
      counts.kills++;
      await gateway.start({ ready: false });
    }
  }

  await Promise.all(sent.map(({ acknowledged }) => acknowledged));
  for (const chat of platforms) chat.chaos = undefined;
  return { gateway, sent, counts };
}
