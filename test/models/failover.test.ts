import { expect, test } from 'vitest';
import { diagnose } from '../../src/models/faults.ts';
import { API_KEY } from '../support/model.js';
import { groupOf, startProvider } from '../support/provider.js';

test.each([
  ['a 500', { status: 500 }, 1000],
  ['a 429', { status: 429 }, 2000],
  ['a 429 with Retry-After', { status: 429, headers: { 'retry-after': '90' } }, 90_000],
  ['a 429 with a date', { status: 429, headers: { 'retry-after': new Date(7000).toUTCString() } }, 7000],
  ['a bad key', { status: 401 }, 30_000],
])('after %s the next model answers at once, and the first rests', async (_, fault, coolingMs) => {
  const first = await startProvider([fault, 'First.']);
  const { ask, models, clock } = groupOf(first, await startProvider(['Second.']));

  expect((await ask()).text).toBe('Second.');
  expect(clock.time).toBe(0);
  expect(models.status()).toEqual([
    { model: 'm', problem: `HTTP ${fault.status}, trouble`, coolingMs },
    { model: 'm', coolingMs: 0 },
  ]);

  clock.time = coolingMs - 1;
  expect((await ask()).text).toBe('Second.');
  clock.time = coolingMs;
  expect((await ask()).text).toBe('First.');
  expect(models.status()[0]).toEqual({ model: 'm', coolingMs: 0 });
});

test('a silent model is given up without a second wait', async () => {
  const mute = await startProvider([{ hang: true }]);
  const { failure, clock } = groupOf(mute);
  clock.silenceMs = 50;

  expect(await failure()).toMatchObject({ message: expect.stringContaining('silent'), retryInMs: 10_000 });
  expect(clock.time).toBe(0);
});

test('a model that cannot be reached is passed over', async () => {
  const gone = await startProvider(['First.']);
  const { ask, models } = groupOf(gone, await startProvider(['Second.']));
  gone.stop();

  expect((await ask()).text).toBe('Second.');
  expect(models.status()[0].coolingMs).toBe(1000);
});

test('a lone model gets two quick retries, and its Retry-After is kept to', async () => {
  const lone = await startProvider([
    { status: 503 },
    { status: 429, headers: { 'retry-after': '2' } },
    'Back.',
  ]);
  const { ask, clock } = groupOf(lone);

  expect((await ask()).text).toBe('Back.');
  expect(clock.time).toBe(2250);
});

test('the rest grows to a bound, calls fail fast during it, and a success resets it', async () => {
  const lone = await startProvider([{ status: 500, message: `no luck for ${API_KEY}` }]);
  const { ask, failure, clock } = groupOf(lone);

  for (const seconds of [1, 2, 4, 8, 16, 30, 30]) {
    expect((await failure()).retryInMs).toBe(seconds * 1000);
    expect((await failure()).message).toBe('No model is responding (m: HTTP 500, no luck for ***).');
    clock.time += seconds * 1000;
  }
  expect(lone.requests).toHaveLength(7 * 3);

  lone.replies = ['Back.', { status: 500 }];
  await ask();
  expect((await failure()).retryInMs).toBe(1000);
});

test('calls that fail together count as one outage', async () => {
  const { ask, models } = groupOf(await startProvider([{ status: 500 }]), await startProvider(['Second.']));

  await Promise.all([ask(), ask(), ask(), ask()]);
  expect(models.status()[0].coolingMs).toBe(1000);
});

test('a request that every model refuses is not to be retried, and cools nothing', async () => {
  const refusing = () => startProvider([{ status: 400, message: 'bad request' }, 'Fine.']);
  const { ask, failure } = groupOf(await refusing(), await refusing());

  expect(await failure()).toMatchObject({
    message: expect.stringContaining('would not take'),
    retryInMs: undefined,
  });
  expect((await ask()).text).toBe('Fine.');
});

test('a request that one model refuses is worth retrying while another is down', async () => {
  const { failure } = groupOf(await startProvider([{ status: 400 }]), await startProvider([{ status: 502 }]));
  expect((await failure()).retryInMs).toBe(1000);
});

test('a stop is no fault of the model', async () => {
  const mute = await startProvider([{ hang: true }]);
  const { failure, models } = groupOf(mute);
  const stop = new AbortController();
  const failing = failure({ signal: stop.signal });

  await expect.poll(() => mute.requests).toHaveLength(1);
  stop.abort(new Error('stopped'));
  expect((await failing).message).toBe('stopped');
  expect(models.status()).toEqual([{ model: 'm', coolingMs: 0 }]);
});

test.each([
  [400, 'request (69716 tokens) exceeds the available context size (65536 tokens)', 'overflow'],
  [400, 'Range of input length should be [1, 30720]', 'overflow'],
  [undefined, 'Your request exceeded model token limit: 8192', 'overflow'],
  [429, 'Too many tokens, please wait', 'limited'],
  [500, 'image input is not supported - hint: you may need to provide the mmproj', 'blind'],
  [404, 'No endpoints found that support image input', 'blind'],
  [400, 'You uploaded an unsupported image. Please make sure your image is valid.', 'refused'],
  [400, '"auto" tool choice requires --enable-auto-tool-choice', 'no-tools'],
  [404, 'No endpoints found that support tool use', 'no-tools'],
  [400, 'Your credit balance is too low', 'denied'],
  [404, 'The model does not exist', 'denied'],
  [403, 'Your input was flagged by moderation', 'refused'],
  [undefined, 'Overloaded', 'passing'],
])('%s "%s" means %s', (statusCode, message, kind) => {
  expect(diagnose({ statusCode, message }, 0).kind).toBe(kind);
});
