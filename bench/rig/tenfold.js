import { inTurns, median, sized } from '../measure.js';
import { ours } from './bots.js';
import { crowd, runTask } from './people.js';
import { ratio } from './table.js';

const ROUNDS = { warmUp: 50, rounds: sized(200, 100) };
const CHATS = 500;

/** Adds rows for the time of a message on a gateway in a large home, beside one in a small home. */
export async function tenfold(context, size, large, [name, small]) {
  const samplers = [];

  for (const each of [large, small]) {
    const gateway = await (await ours(each, { limits: { paced: false } })).start();
    const next = crowd(gateway.platforms, each.requests, CHATS, each.lately);
    samplers.push(() => runTask(next()));
  }
  const samples = await inTurns(samplers, ROUNDS);

  for (const [what, field] of Object.entries({ announcement: 'answerMs', result: 'resultMs' })) {
    const [more, fewer] = samples.map((times) => median(times.map((time) => time[field])));
    ratio(context, `Message to ${what}, with ${size}`, 'ms', more, [name, fewer], 1.5);
  }
}
