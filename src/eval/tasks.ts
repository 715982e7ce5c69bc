// Runs task cases through a gateway's own API, one at a time, and answers nothing that they ask.

import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../contracts/text.ts';
import { writeFiles } from '../roster/pack-store.ts';
import type { Db } from '../store/schema.ts';
import { latestRun } from '../tasks/runs.ts';
import { isWorking } from '../tasks/states.ts';
import type { TaskCase } from './cases.ts';
import { withFolder } from './scratch.ts';
import { startCounting } from './spend.ts';
import type { Ended, TaskAttempt } from './task-figures.ts';

export interface Venue {
  db: Db;
  request(path: string, body?: object): Promise<Ended & { id: number; files: string[] }>;
}

const POLL_MS = 25;
/** A task would sit out an outage for a quarter of an hour, and so would each case after it. */
const OUTAGE_MS = 20_000;

/** With `expert`, every case goes to that one, and so is not held to its own label. */
export async function runTasks(cases: TaskCase[], venue: Venue, onDone: () => void, expert?: string) {
  const attempts: TaskAttempt[] = [];

  for (const [at, asked] of cases.entries()) {
    const spentSince = await startCounting(venue.db);
    const began = performance.now();
    const ended = await runTask(asked, venue, expert);
    const ms = performance.now() - began;

    attempts.push({
      ...ended,
      at,
      asked: expert ? { ...asked, expert: [] } : asked,
      ms,
      spent: await spentSince(),
    });
    onDone();
  }
  return attempts;
}

function runTask({ text, files }: TaskCase, venue: Venue, expert?: string): Promise<Ended> {
  return withFolder(async (folder) => {
    await writeFiles(
      files.map(({ name, bytes }) => ({ path: name, bytes: Buffer.from(bytes), executable: false })),
      folder,
    );

    const cwd = files.length > 0 ? folder : undefined;
    const task = await venue.request('/tasks', { text, expert, cwd }).catch(messageOf);
    if (typeof task === 'string') return { state: 'refused', expert: null, verdict: null, text: task };

    return follow(task.id, venue);
  });
}

async function follow(id: number, { db, request }: Venue): Promise<Ended> {
  for (; ; await sleep(POLL_MS)) {
    const run = await latestRun(db, { id });
    const downSince = run?.outage?.since;

    if (downSince && Date.now() - downSince > OUTAGE_MS) {
      const { expert } = await request(`/tasks/${id}/cancel`, {});
      return { state: 'failed', expert, verdict: null, text: 'No model responds.' };
    }
    if (run && isWorking(run.state)) continue;

    const { state, expert, verdict, text, files } = await request(`/tasks/${id}`);
    const delivered = await Promise.all(files.map((file) => readFile(file, 'utf8')));
    return { state, expert, verdict, text: [text, ...delivered].join('\n') };
  }
}
