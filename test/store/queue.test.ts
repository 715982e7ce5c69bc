// What the core relies on in a queue, on either database.

import { expect, onTestFinished, test } from 'vitest';
import { folder } from '../support/gateway.js';
import { rowsOf } from '../support/postgres.js';
import { newDatabase, onPostgres, storeOf } from '../support/store.js';

async function setUp(place = { home: folder(), database: newDatabase() }) {
  const store = await storeOf(place);
  onTestFinished(() => store.queue.stop(['run'], 0));

  const add = (...jobs) =>
    store.transaction(async (tx) => {
      for (const job of jobs) await store.queue.enqueue(tx, { lane: 'run', ...job });
    });
  const work = (handle, more) =>
    store.queue.work({ lane: 'run', concurrency: 4, handle, abandon: async () => {}, ...more });
  return { store, add, work, place };
}

function deferred() {
  const handles = {};
  handles.promise = new Promise((resolve) => Object.assign(handles, { resolve }));
  return handles;
}

const untilAborted = ({ signal }) =>
  new Promise((resolve) => signal.addEventListener('abort', () => resolve({ retryInMs: 0 })));

/** On SQLite, whoever opens the store next takes the earlier one for dead. On PostgreSQL its time must run out. */
async function silence({ database }) {
  if (database)
    await rowsOf(
      database,
      "update skillmoe_queue.job set started_on = now() - interval '15 days' where state = 'active'",
    );
}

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
  const other = deferred();

  work(async ({ subject, attempt }) => {
    if (subject === 3) return other.resolve();

    await other.promise;
    tries.push(`${subject}.${attempt}`);
    if (tries.length === 1) throw new Error('not yet');
    return tries.length === 2 ? { retryInMs: 20 } : undefined;
  });
  await add({ subject: 1, key: 'a' }, { subject: 2, key: 'a' }, { subject: 3, key: 'b' });

  await expect.poll(() => tries).toEqual(['1.1', '1.2', '1.2', '2.1']);
});

test('the jobs of one transaction keep their order', async () => {
  const { add, work } = await setUp();
  const subjects = Array.from({ length: 40 }, (_, at) => at);
  const done = [];

  work(async ({ subject }) => void done.push(subject));
  await add(...subjects.map((subject) => ({ subject, key: 'a' })));
  await expect.poll(() => done).toEqual(subjects);
});

test("a worker takes no more than its concurrency, nothing before its time, and no other's job", async () => {
  const { store, add, work } = await setUp();
  const taken = [];

  await add(
    { subject: 1, label: 'gpu' },
    { subject: 2, delayMs: 3_600_000, key: 'later' },
    { subject: 3 },
    { subject: 4 },
    { subject: 5 },
  );
  work((job) => taken.push(job.subject) && untilAborted(job), { concurrency: 2, others: () => ['gpu'] });
  await expect.poll(() => taken.toSorted()).toEqual([3, 4]);

  work(async ({ subject }) => void taken.push(subject));
  await expect.poll(() => taken.toSorted()).toEqual([1, 3, 4, 5]);
  await expect
    .poll(() => store.queue.pending(store.db))
    .toEqual([
      { lane: 'run', subject: 2, key: 'later', delayMs: expect.closeTo(3_600_000, -6) },
      { lane: 'run', subject: 3, delayMs: 0 },
      { lane: 'run', subject: 4, delayMs: 0 },
    ]);
});

test('a job that is passed on keeps its place in its key', async () => {
  const { store, add, work } = await setUp();
  const done = [];

  await add({ subject: 1, key: 'a' }, { subject: 2, key: 'a' });
  work(async ({ subject }) => (subject === 1 ? { retryInMs: 0, label: 'gpu' } : void done.push(subject)), {
    others: () => ['gpu'],
  });
  await expect.poll(async () => (await store.queue.pending(store.db))[0].label).toBe('gpu');

  work(async ({ subject }) => void done.push(subject));
  await expect.poll(() => done).toEqual([1, 2]);
});

test("a dead process's job is taken over, and one that keeps killing its process is given up", async () => {
  const first = await setUp();
  await first.add({ subject: 1, key: 'a' }, { subject: 2, key: 'a' });
  const seen = [];

  for (let life = 1; life <= 8; life++) {
    const { work } = await setUp(first.place);
    const death = deferred();
    onTestFinished(() => death.resolve());

    work(({ attempt }) => seen.push(attempt) && death.promise, { concurrency: 1 });
    await expect.poll(() => seen.at(-1)).toBe(life);
    await silence(first.place);
  }

  first.work(async ({ subject }) => void seen.push(`did ${subject}`), {
    abandon: async (subject) => void seen.push(`gave up ${subject}`),
  });
  await expect.poll(() => seen.slice(8)).toEqual(['gave up 1', 'did 2']);
});

test.runIf(onPostgres)(
  'a process that has lost its job is told, and cannot end it for its new holder',
  async () => {
    const frozen = await setUp();
    const other = await setUp(frozen.place);
    const [before, after] = [deferred(), deferred()];
    const thaw = deferred();

    await frozen.add({ subject: 1 });
    frozen.work((job) => before.resolve(job) ?? thaw.promise, { concurrency: 1 });
    const lost = await before.promise;
    await lost.hold(frozen.store.db);

    await silence(frozen.place);
    other.work((job) => after.resolve(job) ?? untilAborted(job));
    const held = await after.promise;

    await expect(lost.hold(frozen.store.db)).rejects.toThrow('another process');
    expect(lost.signal.aborted).toBe(true);

    thaw.resolve();
    await frozen.store.queue.stop(['run'], 0);
    await expect(held.hold(other.store.db)).resolves.toBeUndefined();
  },
);
