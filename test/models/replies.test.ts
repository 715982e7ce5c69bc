import { describe, expect, test } from 'vitest';
import { groupOf, result, SAVE, startProvider, user } from '../support/provider.js';

const tools = [SAVE];

describe.each(['openai-compatible', 'anthropic'])('on %s', (provider) => {
  test.each([
    ['a stream with no finish reason', { text: 'Half of', finish: 'none' }],
    ['a dropped socket', { text: 'Half of', finish: 'drop' }],
    ['reasoning alone', { reasoning: 'Hmm', finish: 'length' }],
    ['an unclosed thought', { text: '<think>Hmm' }],
    ['an empty turn', {}],
    ['text cut by length', { text: 'Half of', finish: 'length' }],
    ['arguments cut by length', { calls: [['save', '{"text": "Half of']], finish: 'length' }],
    ['a call in a cut stream', { calls: [['save', '{"text": "x"}']], finish: 'none' }],
  ])('%s is no answer: it is retried, and then the next model is asked', async (_, reply) => {
    const first = await startProvider([reply], { provider });
    const { ask } = groupOf(first, await startProvider(['Whole.']));

    expect(await ask({ tools })).toMatchObject({ text: 'Whole.', calls: [] });
    expect(first.requests).toHaveLength(2);
  });

  test.each([
    ['{"text": "a" "b"}', /arguments of save were not valid JSON: .*position 13/],
    ['["a"]', /arguments of save must be one JSON object, not a list/],
  ])('the arguments %s get a precise error, and are not stored', async (input, error) => {
    const model = await startProvider([{ calls: [['save', input]] }, { calls: [['save', '{"text":"a"}']] }], {
      provider,
    });
    const { ask, usage } = groupOf(model);

    expect((await ask({ tools })).message.content).toMatchObject([{ input: { text: 'a' } }]);
    expect(model.last()).toMatch(error);
    expect(usage).toMatchObject([{ outputTokens: 5 }, { outputTokens: 5 }]);
  });
});

test('a model that keeps sending broken calls is given up after three, and not cooled', async () => {
  const model = await startProvider([{ calls: [['save', '{']] }]);
  const { failure, models } = groupOf(model);

  expect(await failure({ tools })).toMatchObject({
    message: expect.stringContaining('no usable'),
    retryInMs: undefined,
  });
  expect(model.requests).toHaveLength(3);
  expect(models.status()[0].coolingMs).toBe(0);
});

test('nested JSON strings are decoded only where the schema wants no string', async () => {
  const input = JSON.stringify({ text: '{"a":1}', tags: JSON.stringify(['{"name":"7"}']), count: '2' });
  const { ask } = groupOf(await startProvider([{ calls: [['save', JSON.stringify(input)]] }]));

  expect((await ask({ tools })).calls[0].input).toEqual({ text: '{"a":1}', tags: [{ name: '7' }], count: 2 });
});

test('two calls with one id are told apart', async () => {
  const calls = ['a', 'b'].map((text) => ['save', JSON.stringify({ text }), 'same']);
  const { message } = await groupOf(await startProvider([{ calls }])).ask({ tools });

  expect(new Set(message.content.map(({ toolCallId }) => toolCallId)).size).toBe(2);
});

/** The reply, and each preview of it, from a model that has answered plainly before. */
async function streamed(...replies) {
  const { ask } = groupOf(await startProvider(['Hello.', ...replies]));
  const shown = [];

  await ask();
  return { shown, ...(await ask({ tools, onText: (text) => shown.push(text) })) };
}

const ARGUMENTS = '{"text": "a b", "count": 2}';
const JSON_CALL = `{"name": "save", "arguments": ${ARGUMENTS}}`;
const invoke = (prefix) =>
  `<${prefix}function_calls>\n<${prefix}invoke name="save">\n<${prefix}parameter name="text" string="true">a b</${prefix}parameter>\n<${prefix}parameter name="count">2</${prefix}parameter>\n</${prefix}invoke>\n</${prefix}function_calls>`;
const deepSeek = (call) =>
  `<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>${call}<｜tool▁call▁end｜><｜tool▁calls▁end｜>`;

test.each([
  ['Hermes', `<tool_call>\n${JSON_CALL}\n</tool_call>`],
  ['Hermes, unclosed', `<tool_call>${JSON_CALL}`],
  ['Hermes, fenced', `\`\`\`xml\n<tool_call>${JSON_CALL}</tool_call>\n\`\`\``],
  [
    'Qwen',
    '<tool_call>\n<function=save>\n<parameter=text>\na b\n</parameter>\n<parameter=count>\n2\n</parameter>\n</function>\n</tool_call>',
  ],
  ['Qwen, unopened', `<function=save>${ARGUMENTS}</function>\n</tool_call>`],
  [
    'with an invented result',
    `<tool_call>${JSON_CALL}</tool_call><tool_response>ok</tool_response>It is saved.`,
  ],
  [
    'Kimi',
    `<|tool_calls_section_begin|><|tool_call_begin|>functions.save:0<|tool_call_argument_begin|>${ARGUMENTS}<|tool_call_end|><|tool_calls_section_end|>`,
  ],
  ['Llama', `<function=save>${ARGUMENTS}</function>`],
  [
    'GLM',
    '<tool_call>save\n<arg_key>text</arg_key>\n<arg_value>a b</arg_value><arg_key>count</arg_key><arg_value>2</arg_value></tool_call>',
  ],
  ['invoke', invoke('')],
  ['DSML', invoke('｜DSML｜')],
  ['DeepSeek V3', deepSeek(`function<｜tool▁sep｜>save\n\`\`\`json\n${ARGUMENTS}\n\`\`\``)],
  ['DeepSeek V3.1', deepSeek(`save<｜tool▁sep｜>${ARGUMENTS}`)],
  ['Mistral', `[TOOL_CALLS] [${JSON_CALL}]`],
  ['bare JSON', JSON_CALL],
  ['fenced JSON', `\`\`\`json\n${JSON_CALL}\n\`\`\``],
])('a call written as text (%s) becomes a real one, and is never shown', async (_, markup) => {
  const { text, calls, shown } = await streamed(`Saving it.\n${markup}`);

  expect(calls).toEqual([{ tool: 'save', input: { text: 'a b', count: 2 } }]);
  expect([text, ...shown]).toEqual(['Saving it.', 'Savin', 'Saving it.']);
});

test.each([
  ['<tool_call>{"name": "launch", "arguments": {}}</tool_call>'],
  ['<tool_call>{"name": "save", "arguments": {"text": </tool_call>'],
])('%s is neither run nor shown', async (markup) => {
  expect(await streamed(markup, 'No.')).toMatchObject({ text: 'No.', calls: [], shown: ['No.'] });
});

test.each([
  ['Models write `<think>` and `</think>`, or:\n```\n<tool_call>…</tool_call>\n```\nThat is all.'],
  ['{"name": "Ada", "arguments": 3}'],
  ['{"name": "save", "version": "1.0"}'],
  ['If a < b, use <b>bold</b>.'],
])('%j is an ordinary answer', async (text) => {
  expect(await streamed(text)).toMatchObject({ text, calls: [] });
});

test('tags inside the arguments of a written call are left as they are', async () => {
  const input = { text: 'a </think> b <function=x></function>' };
  const { calls } = await streamed(
    `<tool_call>${JSON.stringify({ name: 'save', arguments: input })}</tool_call>`,
  );

  expect(calls).toEqual([{ tool: 'save', input }]);
});

test('a server that takes no tools gets them as text, and is refused only once', async () => {
  const model = await startProvider([`<tool_call>${JSON_CALL}</tool_call>`, 'Done.'], { noTools: true });
  const { ask } = groupOf(model);

  const { message } = await ask({ tools });
  const messages = [user('Hello'), message, result(message.content[0].toolCallId), user('Thanks')];

  expect((await ask({ tools, messages })).text).toBe('Done.');
  expect(model.last()).toMatch(/save: Save a note.*Hello.*<tool_call>.*a b.*<tool_response.*Saved.*Thanks/);
  expect(model.refusals).toHaveLength(1);
});

test.each([
  ['in its own field', { reasoning: 'SECRET', text: 'The answer is 4.' }],
  ['in tags', '<think>SECRET plans</think>\nThe answer is 4.'],
  ['with only a closing tag', `SECRET <tool_call>${JSON_CALL}</tool_call> SECRET</think>The answer is 4.`],
  ['never closed', '<think></think>The answer is 4.<think>SECRET'],
])('reasoning %s is never shown', async (_, reply) => {
  const { ask } = groupOf(await startProvider([reply]));

  for (const _time of ['first', 'second']) {
    const shown = [];
    const { text, calls, message } = await ask({ tools, onText: (text) => shown.push(text) });

    expect({ text, calls }).toEqual({ text: 'The answer is 4.', calls: [] });
    expect(message.content.filter(({ type }) => type === 'text')).toEqual([{ type: 'text', text }]);
    expect(shown.length).toBeGreaterThan(1);
    expect(shown.filter((preview) => !text.startsWith(preview))).toEqual([]);
  }
});

test('a code fence that reasoning left open does not hide its end', async () => {
  const { ask } = groupOf(await startProvider(['SECRET ```js\n</think>\nRun:\n```\nls\n```']));
  expect((await ask()).text).toBe('Run:\n```\nls\n```');
});

test('the preview starts again from nothing after a cut', async () => {
  const { shown } = await streamed({ text: 'Half', finish: 'none' }, 'Whole one');
  expect(shown).toEqual(['Half', '', 'Whole', 'Whole one']);
});
