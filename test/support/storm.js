// A bad day, from a seed: requests on both platforms while processes are struck, events come twice, sockets
// drop, responses are lost and the platforms answer 429 and 500.

import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect } from 'vitest';
import { folder } from './gateway.js';
import { pack } from './packs.js';

export const FULL = process.env.SKILLMOE_STORM === 'full';

const SEED = Number(process.env.SKILLMOE_SEED ?? 1);
const FAULTS = ['lose', 'lose', 429, 500];
const FAULT_RATE = 0.12;

export function stormPacks(workMs) {
  const script = `
    const [job] = /job-\\d+/.exec(brief.request);
    const files = job.endsWith('0') ? [job + '.txt'] : [];
    for (const file of files) fs.writeFileSync(file, job);
    await new Promise((resolve) => setTimeout(resolve, ${workMs}));
    console.log(JSON.stringify({ text: 'Finished ' + job + '.', files }));`;
  return folder(pack('worker', { script }));
}

/** Numbers from 0 to 1. Each use has its own stream, so that timing cannot change the plan. */
function randoms(seed) {
  const numbers = fc.sample(fc.noBias(fc.integer({ min: 0, max: 999_999 })), { seed, numRuns: 5000 });
  let at = 0;
  return () => numbers[at++ % numbers.length] / 1e6;
}

/**
 * Resolves once every request has been acknowledged and the last blow is struck. The faults then stop.
 * `strike` gets the blow's number and a source of chance.
 */
export async function storm(platforms, { requests, blows, gapMs = 100 }, strike) {
  const [plan, luck, aim] = [0, 1, 2].map((stream) => randoms(SEED + stream));
  const pick = (random, count) => Math.floor(random() * count);
  const counts = { blows: 0, redeliveries: 0, drops: 0, faults: 0 };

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

  const strikeAfter = new Set();
  while (strikeAfter.size < blows) strikeAfter.add(pick(plan, requests));

  const sent = [];
  for (let job = 0; job < requests; job++) {
    const chat = platforms[job % platforms.length];
    const place = plan() < 0.3 ? {} : { in: `room${pick(plan, 12)}`, mention: true };
    const message = chat.compose(`person${pick(plan, 20)}`, `worker job-${job}`, place);

    sent.push({ job, chat, message, direct: !place.in, acknowledged: deliver(message, plan() < 0.15) });
    await sleep(plan() * 2 * gapMs);

    if (plan() < 0.04 && chat.sockets.size > 0) {
      chat.dropSockets();
      counts.drops++;
    }
    if (strikeAfter.has(job)) {
      await sleep(plan() * 600);
      await strike(counts.blows++, aim);
    }
  }

  await Promise.all(sent.map(({ acknowledged }) => acknowledged));
  for (const chat of platforms) chat.chaos = undefined;

  expect(counts.blows).toBe(blows);
  expect(Math.min(counts.faults, counts.redeliveries)).toBeGreaterThan(0);
  return { sent, counts };
}

/** Waits for the calm. Every request then has one announcement and one result, in its own thread. */
export async function expectOneResultEach({ db, queue }, sent) {
  // Edits and note-taking post nothing, and both are put off for long.
  const mayPost = ({ lane, key }) => lane !== 'memory' && !(lane === 'delivery' && key?.startsWith('edit:'));
  const unsent = async () => (await queue.pending(db)).filter(mayPost);
  await expect.poll(unsent, { timeout: FULL ? 400_000 : 150_000, interval: 100 }).toEqual([]);

  const tasks = await db.selectFrom('tasks').select(['id', 'title']).execute();
  const tally = { posts: 0, givenUp: 0, startedOver: 0 };

  for (const { job, chat, message, direct } of sent) {
    const [task, ...more] = tasks.filter(({ title }) => title === `worker job-${job}`).map(({ id }) => id);

    // A run that is in hand at four kills is given up, and that news is its result.
    const finished = chat.matching(new RegExp(`Finished job-${job}\\.\n#${task} `));
    const givenUp = chat.matching(new RegExp(`#${task} failed. The gateway went down 4 times`));
    const results = [...finished, ...givenUp];
    const announcements = chat.matching(new RegExp(`Sending to .* #${task}$`, 'm'));
    const files = chat.matching(new RegExp(`\\[file job-${job}\\.txt\\]`));
    const startsOver = chat.matching(new RegExp(`#${task} lost its workspace`));

    const found = [more, announcements, results, files].map(({ length }) => length);
    expect(found, `job ${job}`).toEqual([0, 1, 1, job % 10 === 0 ? finished.length : 0]);

    // A Slack DM has no thread: its answers stay inline.
    const thread = direct && chat.name === 'slack' ? undefined : message.id;
    const posts = [...announcements, ...startsOver, ...results, ...files];
    expect(posts.map((post) => [post.chat, post.thread])).toEqual(posts.map(() => [message.chat, thread]));
    expect(chat.posts.indexOf(announcements[0])).toBeLessThan(chat.posts.indexOf(results[0]));

    tally.posts += posts.length;
    tally.givenUp += givenUp.length;
    tally.startedOver += startsOver.length;
  }

  expect([...new Set(sent.map(({ chat }) => chat))].flatMap(({ posts }) => posts)).toHaveLength(tally.posts);
  return tally;
}
