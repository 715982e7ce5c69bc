// What the core relies on in a queue.

import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openSqlite } from '../../src/store/store.ts';
import { silent } from '../support/adapter.js';
import { folder } from '../support/gateway.js';

const STORES = [['SQLite', (home) => openSqlite(join(home, 'test.db'), silent)]];

describe.each(STORES)('the queue on %s', (_, open) => {
  async function setUp(home = folder()) {
    const store = await open(home);
    onTestFinished(async () => {
      await store.queue.stop(['run'], 0);
      await store.close();
    });

    const add = (...jobs) =>
      store.transaction(async (tx) => {
        for (const job of jobs) await store.queue.enqueue(tx, { lane: 'run', ...job });
      });
    const work = (handle, more) =>
      store.queue.work({ lane: 'run', concurrency: 4, handle, abandon: async () => {}, ...more });
    return { store, add, work, home };
  }

  const untilAborted = ({ signal }) =>
    new Promise((resolve) => signal.addEventListener('abort', () => resolve({ retryInMs: 0 })));

  test('a job exists only if its transaction commits', async () => {
    const { store, add, work } = await setUp();
    const done = [];
    work(async ({ subject }) => void done.push(subject));

    const failing = store.transaction(async (tx) => {
      await store.queue.enqueue(tx, { lane: 'run', subject: 1 });
      throw new Error('rolled back');
    });
    await expect(failing).rejects.toThrow('rolled back');

    await add({ subject: 2 });
    await expect.poll(() => done).toEqual([2]);
  });

  test('a key keeps its order across a throw and a put-off, and holds up no other key', async () => {
    const { add, work } = await setUp();
    const tries = [];

    work(async ({ subject, attempt }) => {
      tries.push(`${subject}.${attempt}`);
      if (subject === 1 && attempt === 1) throw new Error('not yet');
      return subject === 1 && tries.filter((each) => each === '1.2').length === 1
        ? { retryInMs: 20 }
        : undefined;
    });
    await add({ subject: 1, key: 'a' }, { subject: 2, key: 'a' }, { subject: 3, key: 'b' });

    await expect.poll(() => tries).toEqual(['1.1', '3.1', '1.2', '1.2', '2.1']);
  });

  test('a worker takes no more than its concurrency, only its label, and nothing before its time', async () => {
    const { add, work } = await setUp();
    const taken = [];

    await add(
      { subject: 1, label: 'gpu' },
      { subject: 2, delayMs: 3_600_000 },
      { subject: 3 },
      { subject: 4 },
      { subject: 5 },
    );
    work((job) => taken.push(job.subject) && untilAborted(job), { concurrency: 2 });
    await expect.poll(() => taken).toEqual([3, 4]);

    work(async ({ subject }) => void taken.push(subject), { label: 'gpu' });
    await expect.poll(() => taken).toEqual([3, 4, 1]);
  });

  test("a dead process's job is taken over, and one that keeps killing its process is given up", async () => {
    const first = await setUp();
    await first.add({ subject: 1, key: 'a' }, { subject: 2, key: 'a' });
    const seen = [];

    for (let life = 1; life <= 8; life++) {
      (await setUp(first.home)).work((job) => seen.push(job.attempt) && untilAborted(job), {
        concurrency: 1,
      });
      await expect.poll(() => seen.at(-1)).toBe(life);
    }

    first.work(async ({ subject }) => void seen.push(`did ${subject}`), {
      abandon: async (subject) => void seen.push(`gave up ${subject}`),
    });
    await expect.poll(() => seen.slice(8)).toEqual(['gave up 1', 'did 2']);
  });
});
