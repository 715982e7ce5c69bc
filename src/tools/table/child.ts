// The process behind `query_table`. It reads a job, and prints the answer or, with status 1, what was wrong.

import { text } from 'node:stream/consumers';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../contracts/text.ts';
import { type Job, perform } from './job.ts';

/** Node's heap limit does not count SQLite's memory, and a query blocks the main thread, so another one watches. */
const WATCH_MEMORY = `
  const { workerData: limit } = require('node:worker_threads');
  setInterval(() => process.memoryUsage.rss() > limit && process.kill(process.pid, 'SIGKILL'), 10);`;

const job: Job = JSON.parse(await text(process.stdin));
new Worker(WATCH_MEMORY, { eval: true, workerData: job.megabytes * 2 ** 20 }).unref();

try {
  process.stdout.write(await perform(job));
} catch (error) {
  process.stdout.write(messageOf(error));
  process.exitCode = 1;
}
