import { describe, expect, test } from 'vitest';
import { imagePart } from '../../src/models/images.ts';
import { noted } from '../../src/models/messages.ts';
import { called, groupOf, PNG, result, SAVE, startProvider, user } from '../support/provider.js';

const tools = [SAVE];
const thinksAndCalls = { reasoning: 'MY-THOUGHT', calls: [['save', '{"text":"x"}']] };

/** A history in which this model has called a tool, as it comes back from the store. */
async function historyBy(model) {
  const { message } = await groupOf(model).ask({ tools });
  return JSON.parse(JSON.stringify([user('Hello'), message, result(message.content.at(-1).toolCallId)]));
}

describe('reasoning', () => {
  test.each([[{ reasoning: 'required' }], [{ provider: 'anthropic' }]])(
    'goes back to its own model (%j)',
    async (rules) => {
      const model = await startProvider([thinksAndCalls, 'Done.'], rules);
      await groupOf(model).ask({ tools, messages: await historyBy(model) });

      expect(model.last()).toContain('MY-THOUGHT');
      expect(model.refusals).toEqual([]);
    },
  );

  test.each([
    ['anthropic', { provider: 'anthropic', model: 'other' }, 0],
    ['anthropic', { reasoning: 'refused' }, 0],
    ['openai-compatible', { provider: 'anthropic' }, 0],
    ['openai-compatible', { reasoning: 'refused' }, 1],
    ['anthropic', { reasoning: 'required' }, 1],
  ])('from %s does not upset %j', async (provider, rules, refusals) => {
    const messages = await historyBy(await startProvider([thinksAndCalls], { provider }));
    const next = await startProvider(['Done.'], rules);
    const { ask } = groupOf(next);

    await ask({ tools, messages });
    await ask({ tools, messages });
    expect(next.last()).not.toContain('MY-THOUGHT');
    expect(next.refusals).toHaveLength(refusals);
  });
});

describe.each(['openai-compatible', 'anthropic'])('on %s', (provider) => {
  test('a broken history is repaired before it is sent', async () => {
    const model = await startProvider(['Fine.'], { provider });
    const odd = `functions.save:0|${'x'.repeat(50)}`;
    const messages = [
      result('lost', 'ORPHAN'),
      user('Hello'),
      { role: 'assistant', content: [{ type: 'reasoning', text: 'cut off' }] },
      { role: 'assistant', content: '' },
      user(' '),
      called('unanswered', ['a list']),
      user('Go on'),
      called(odd),
      result(odd, 'FIRST'),
      result(odd, 'TWICE'),
      called(odd),
      result(odd, 'SECOND'),
    ];

    expect((await groupOf(model).ask({ tools, messages })).text).toBe('Fine.');
    expect(model.last()).toMatch(/Hello.*no recorded result.*Go on.*FIRST.*SECOND/);
    expect(model.last()).not.toMatch(/ORPHAN|TWICE/);
  });

  test('an overflow shortens big results first, and is paid for once', async () => {
    const model = await startProvider(['Fine.'], { provider, window: 2000 });
    const { ask } = groupOf(model);
    const messages = [
      user('BRIEF'),
      called('a'),
      result('a', `OLD${'长'.repeat(9000)}`),
      called('b'),
      result('b', 'NEW'),
    ];

    await ask({ tools, messages });
    await ask({ tools, messages });
    expect(model.last()).toMatch(/BRIEF.*OLD长+….*Shortened from 9003.*NEW/);
    expect(model.refusals).toHaveLength(1);
  });

  test('then it drops the oldest turns, but not the brief or the last message', async () => {
    const model = await startProvider(['Fine.'], { provider, window: 2000 });
    const turns = Array.from({ length: 40 }, (_, n) => [
      called(`t${n}`, { text: 'x'.repeat(400) }),
      result(`t${n}`, `TURN-${n}.`),
    ]);
    const messages = [user('ANCIENT'), noted(user('BRIEF'), { pinned: true }), ...turns.flat(), user('LAST')];

    await groupOf(model).ask({ tools, messages });
    expect(model.last()).toMatch(/Be brief.*left out.*BRIEF.*TURN-38\..*TURN-39\..*LAST/);
    expect(model.last()).not.toMatch(/ANCIENT|TURN-0\./);
  });
});

test('a prompt that cannot shrink is not sent again, and spoils no later one', async () => {
  const model = await startProvider(['Fine.'], { window: 500 });
  const { ask, failure } = groupOf(model);

  const error = await failure({ messages: [user('x'.repeat(90_000))] });
  expect(error).toMatchObject({ message: expect.stringContaining('context length'), retryInMs: undefined });
  expect(model.requests).toHaveLength(1);

  await ask({ messages: [user('EARLIER'.repeat(250)), user('Hello')] });
  expect(model.last()).toContain('EARLIER');
});

describe('an image', () => {
  const messages = [user([{ type: 'text', text: 'What is this?' }, imagePart(PNG)])];

  test('goes to a model that can see, before one that may', async () => {
    const { ask } = groupOf(
      await startProvider(['Unknown.']),
      await startProvider(['A cat.'], { vision: true }),
    );

    expect((await ask({ messages })).text).toBe('A cat.');
    expect((await ask()).text).toBe('Unknown.');
  });

  test('that one model refuses goes to the next', async () => {
    const seeing = await startProvider(['A cat.']);
    const { ask } = groupOf(await startProvider(['No idea.'], { textOnly: true }), seeing);

    expect(await ask({ messages })).not.toHaveProperty('blind');
    expect(seeing.last()).toContain(PNG.toString('base64'));
  });

  test.each([
    [undefined, 1],
    [false, 0],
  ])(
    'becomes a note for a text-only model (vision: %s), and the next call works',
    async (vision, refusals) => {
      const model = await startProvider(['I cannot see it.'], { textOnly: true, vision });
      const { ask } = groupOf(model);

      expect((await ask({ messages })).blind).toBe(true);
      expect((await ask({ messages: [...messages, user('Never mind')] })).blind).toBe(true);
      expect(model.last()).toMatch(/What is this.*cannot see it. Do not describe it/);
      expect(await ask()).not.toHaveProperty('blind');
      expect(model.refusals).toHaveLength(refusals);
    },
  );

  test('that is damaged does not mark the model as blind', async () => {
    const { ask } = groupOf(
      await startProvider([{ status: 400, message: 'Could not process image' }, 'Fine.']),
    );

    expect((await ask({ messages })).blind).toBe(true);
    expect(await ask({ messages })).not.toHaveProperty('blind');
  });
});
