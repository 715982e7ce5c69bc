// The parsing process. It does one job at a time, and loads only the libraries for that job.

import { Worker } from 'node:worker_threads';
import { messageOf } from '../../contracts/text.ts';
import { type Answer, capped, type Job, type Jobs } from './jobs.ts';

/** On its own thread, so that it acts while a parser spins, and even after the gateway has died. */
const WATCHDOG = `
  const { parentPort, workerData: megabytes } = require('node:worker_threads');
  let deadline = Infinity;
  parentPort.on('message', (time) => (deadline = time));

  setInterval(() => {
    const over = Date.now() >= deadline || process.memoryUsage.rss() > megabytes * 2 ** 20;
    if (over) process.kill(process.pid, 'SIGKILL');
  }, 20);`;

const READERS = {
  pdf: async () => (await import('./pdf.ts')).pdfText,
  docx: async () => (await import('./docx.ts')).docxText,
  xlsx: async () => (await import('./xlsx.ts')).xlsxText,
};

const WORK: { [Name in keyof Jobs]: (input: Jobs[Name]['input']) => Promise<Jobs[Name]['output']> } = {
  document: async ({ kind, bytes }) => capped(await (await READERS[kind]())(bytes)),
  page: async ({ html, url }) => (await import('./page.ts')).readPage(html, url),
  search: async (search) => (await import('./matches.ts')).findMatches(search),
};

async function answer<Name extends keyof Jobs>({ name, input }: Job<Name>): Promise<Answer<Name>> {
  try {
    return { output: await WORK[name](input) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

const watchdog = new Worker(WATCHDOG, { eval: true, workerData: Number(process.argv[2]) });

process.on('disconnect', () => process.exit());
process.on('message', async ({ job, deadline }: { job: Job<keyof Jobs>; deadline: number }) => {
  watchdog.postMessage(deadline);
  const answered = await answer(job);

  watchdog.postMessage(Number.POSITIVE_INFINITY);
  process.send?.({ ...answered, resident: process.memoryUsage.rss() });
});
