import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ModelLoop } from '../../src/executors/model-loop.ts';
import { WORDS } from '../../src/outbox/wording.ts';
import { assignmentFor, modelExpert } from '../support/assignment.js';
import { folder } from '../support/gateway.js';
import { pack } from '../support/packs.js';
import { PNG, startProvider, stillClock } from '../support/provider.js';

const write = (content = 'hello') => ({
  calls: [['write_file', JSON.stringify({ path: 'out.txt', content })]],
});
const picture = (name) => Buffer.concat([PNG, Buffer.from(name)]);

async function task(replies, { rules, images = [], ...brief } = {}) {
  const model = await startProvider(replies, rules);
  const clock = stillClock();
  const assignment = assignmentFor(modelExpert(model, undefined, clock), { inputs: images, ...brief });

  for (const name of images) writeFileSync(join(assignment.workspace, name), picture(name));
  return { model, clock, ...assignment };
}

test('an outage says when to try again, and the run then goes on where it was', async () => {
  const { run, work, clock } = await task([
    write(),
    { status: 429, headers: { 'retry-after': '20' } },
    'Done.',
  ]);

  expect(await run()).toEqual({ kind: 'outage', reason: expect.stringContaining('429'), retryInMs: 20_000 });
  clock.time += 20_000;
  expect(await run()).toMatchObject({ report: { text: 'Done.', files: ['out.txt'] } });
  expect(work).toHaveLength(1);
});

test('an empty reply after tool work is retried with a request for a summary', async () => {
  const { run, model } = await task([write(), {}, 'I wrote it.']);

  expect((await run()).report.text).toBe('I wrote it.');
  expect(model.requests.at(-1).messages.at(-1).content).toContain('summary');
});

test("after a second one, the run lists what was done in the person's language", async () => {
  const { run, model } = await task([write(), {}], { language: 'zh' });

  expect((await run()).report).toMatchObject({
    text: expect.stringMatching(/^模型没有给出总结.*out\.txt/),
    files: ['out.txt'],
  });
  expect(model.requests).toHaveLength(3);
});

test('with no work done, empty replies are a failure and stay out of the transcript', async () => {
  const { run, entries } = await task([{ reasoning: 'Hmm' }]);

  expect(await run()).toEqual({ kind: 'failure', reason: expect.stringContaining('empty') });
  expect(entries.map(({ role }) => role)).toEqual(['user']);
});

test('five wrong calls in a row end the run', async () => {
  const wrong = { calls: [['write_file', '{"path": 7}']] };
  const { run, model } = await task([wrong, wrong, write(), wrong]);

  expect(await run()).toEqual({ kind: 'failure', reason: WORDS.en.model.wrongCalls(5) });
  expect(model.requests).toHaveLength(8);
});

test('a model with no tools works through calls written as text', async () => {
  const call = { name: 'write_file', arguments: { path: 'out.txt', content: 'hello' } };
  const { run } = await task([`<tool_call>${JSON.stringify(call)}</tool_call>`, 'Written.'], {
    rules: { noTools: true },
  });

  expect((await run()).report).toMatchObject({ text: 'Written.', files: ['out.txt'] });
});

test('a run that outgrows the window keeps its brief and its steering', async () => {
  const { run, model, steering } = await task(
    [...[...'abcdefgh'].map((letter) => write(letter.repeat(2000))), 'Done.'],
    {
      rules: { window: 2500 },
    },
  );
  steering.push('In French');

  expect((await run()).report.text).toBe('Done.');
  expect(model.last()).toMatch(/left out.*Say hello.*In French/);
});

test('the model sees attached images, and the transcript holds none', async () => {
  const outside = join(folder(), 'outside.png');
  writeFileSync(outside, picture('outside'));

  const { run, model, steering, workspace, entries } = await task(['Cats.'], {
    images: ['猫.png'],
    inputs: ['猫.png', outside, 'A fact'],
  });
  writeFileSync(join(workspace, 'later.png'), picture('later'));
  steering.push('This too\n[attached: later.png]');

  expect((await run()).report.risks).toEqual([]);
  expect(model.last().match(/(?<=base64,)[^"]+/g)).toEqual(
    ['猫.png', 'later'].map((name) => picture(name).toString('base64')),
  );
  expect(JSON.stringify(entries)).not.toContain('image/png');
});

test('images beyond the fifth are named as a risk', async () => {
  const { run, model } = await task(['Cats.'], { images: [1, 2, 3, 4, 5, 6].map((n) => `${n}.png`) });

  expect((await run()).report.risks).toEqual([WORDS.en.model.unshown(['6.png'])]);
  expect(model.last().match(/base64,/g)).toHaveLength(5);
});

test('an image that the model could not see is a risk, even after a restart', async () => {
  const { run } = await task(['No idea.'], { images: ['cat.png'], rules: { textOnly: true } });

  expect((await run()).report.risks).toEqual([WORDS.en.model.blind]);
  expect((await run()).report.risks).toEqual([WORDS.en.model.blind]);
});

test('a loop that repeats itself is warned, and then stopped', async () => {
  const look = (path) => ({ calls: [['list_files', JSON.stringify({ path })]] });
  const { run, model } = await task(Array.from({ length: 20 }, (_, at) => look(at % 2 ? '.' : './')));

  expect(await run()).toEqual({ kind: 'failure', reason: WORDS.en.model.repeating });
  expect(model.requests).toHaveLength(7);
  expect(JSON.stringify(model.requests.at(-1).messages.at(-1))).toContain('You are repeating calls');
});

test('a loop in which every call fails is stopped, and one that gets somewhere is not', async () => {
  const misses = (from) =>
    Array.from({ length: 9 }, (_, at) => ({ calls: [['read_file', `{"path": "${from + at}.txt"}`]] }));

  expect((await (await task([...misses(0), ...misses(10)])).run()).reason).toContain('Every call failed');
  expect((await (await task([...misses(0), write(), ...misses(10), 'Done.'])).run()).kind).toBe('report');
});

test('a long wait for the model is shown as thinking, and a short one is not', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());

  async function shownAfter(ms) {
    async function ask() {
      vi.advanceTimersByTime(ms);
      return { message: { role: 'assistant', content: 'Hello.' } };
    }
    const { run, shown } = assignmentFor({ executor: new ModelLoop(ask, 'today'), files: pack('it') });

    await run();
    vi.runAllTimers();
    return shown;
  }

  expect([await shownAfter(5000), await shownAfter(30_000)]).toEqual([[], ['thinking']]);
});
