// A strict loopback provider, for the faults that aimock cannot produce.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { Models } from '../../src/models/models.ts';
import { silent } from './adapter.js';
import { API_KEY } from './model.js';
import { anthropicRefusal, openAiRefusal } from './provider-rules.js';

export const PNG = Buffer.from('\x89PNG\r\n\x1a\n and the rest of a picture', 'latin1');

export const SAVE = {
  name: 'save',
  description: 'Save a note.',
  input: z.object({
    text: z.string(),
    tags: z.array(z.object({ name: z.string() })).nullish(),
    count: z.number().optional(),
  }),
};

const inPieces = (text = '') => text.match(/.{1,5}/gs) ?? [];

function* openAiEvents({ text, reasoning, calls = [], finish }) {
  const chunk = (delta, reason) => ({ choices: [{ delta, finish_reason: reason }] });

  if (reasoning) yield chunk({ reasoning_content: reasoning });
  for (const content of inPieces(text)) yield chunk({ content });
  for (const [index, [name, input, id = `call_${index}`]] of calls.entries()) {
    yield chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: input } }] });
  }
  if (finish === 'none' || finish === 'drop') return;
  yield { ...chunk({}, finish ?? 'stop'), usage: { prompt_tokens: 10, completion_tokens: 5 } };
}

function* anthropicEvents({ text, reasoning, calls = [], finish }, model) {
  const blocks = [
    reasoning && [
      { type: 'thinking', thinking: '' },
      { type: 'thinking_delta', thinking: reasoning },
      { type: 'signature_delta', signature: `${model}:${reasoning}` },
    ],
    text && [{ type: 'text', text: '' }, ...inPieces(text).map((text) => ({ type: 'text_delta', text }))],
    ...calls.map(([name, input], index) => [
      { type: 'tool_use', id: `toolu_${index}`, name, input: {} },
      { type: 'input_json_delta', partial_json: input },
    ]),
  ];

  yield { type: 'message_start', message: { id: 'msg', model, usage: { input_tokens: 10 } } };
  for (const [index, [block, ...deltas]] of blocks.filter(Boolean).entries()) {
    yield { type: 'content_block_start', index, content_block: block };
    for (const delta of deltas) yield { type: 'content_block_delta', index, delta };
    yield { type: 'content_block_stop', index };
  }
  if (finish === 'none' || finish === 'drop') return;

  const delta = { stop_reason: finish === 'length' ? 'max_tokens' : 'end_turn' };
  yield { type: 'message_delta', delta, usage: { output_tokens: 5 } };
  yield { type: 'message_stop' };
}

/**
 * Gives the replies in turn, and repeats the last. A reply is a text, `{ text, reasoning, calls, finish }`,
 * `{ status, message, headers }` or `{ hang: true }`. `finish: 'none'` ends the stream early, and `'drop'` the socket.
 */
export async function startProvider(
  replies,
  { provider = 'openai-compatible', model = 'm', vision, ...rules } = {},
) {
  const [refusalOf, events] =
    provider === 'anthropic' ? [anthropicRefusal, anthropicEvents] : [openAiRefusal, openAiEvents];
  const served = { replies, requests: [], refusals: [], last: () => JSON.stringify(served.requests.at(-1)) };
  const next = () => (served.replies.length > 1 ? served.replies.shift() : served.replies[0]);

  const server = createServer(async (request, response) => {
    const body = await json(request);
    const refusal = refusalOf(body, rules);
    served.requests.push(body);
    if (refusal) served.refusals.push(refusal);

    const given = refusal ? { status: 400, message: refusal } : next();
    const reply = typeof given === 'string' ? { text: given } : given;
    if (reply.hang) return;
    if (reply.status) {
      const error = { type: 'api_error', message: reply.message ?? 'trouble' };
      response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
      return response.end(JSON.stringify({ type: 'error', error }));
    }

    const stream = [...events(reply, model)].map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (reply.finish === 'drop') response.write(stream, () => response.destroy());
    else response.end(stream);
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  served.stop = () => void server.close().closeAllConnections();
  onTestFinished(served.stop);

  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  served.entry = { provider, baseUrl, apiKey: API_KEY, model, vision };
  return served;
}

/** Time passes only when something sleeps, or a test moves it. */
export function stillClock() {
  const clock = { time: 0, now: () => clock.time };
  clock.sleep = async (ms) => {
    clock.time += ms;
  };
  return clock;
}

export function groupOf(...providers) {
  const clock = stillClock();
  const usage = [];
  const meter = { reached: async () => undefined, record: async (_call, _model, reply) => usage.push(reply) };
  const groups = { economy: providers.map(({ entry }) => entry), strong: [] };
  const models = new Models(groups, meter, (text) => text.replaceAll(API_KEY, '***'), silent, clock);

  const ask = (call) =>
    models.ask({
      system: 'Be brief.',
      messages: [{ role: 'user', content: 'Hello' }],
      purpose: 'turn',
      owner: {},
      signal: new AbortController().signal,
      ...call,
    });

  const failure = (call) =>
    ask(call).then(
      ({ text }) => Promise.reject(new Error(`It answered: ${text}`)),
      (error) => error,
    );
  return { models, clock, usage, ask, failure };
}

export const user = (content) => ({ role: 'user', content });

export const called = (toolCallId, input = { text: 'x' }) => ({
  role: 'assistant',
  content: [{ type: 'tool-call', toolCallId, toolName: 'save', input }],
});

export const result = (toolCallId, value = 'Saved.') => ({
  role: 'tool',
  content: [{ type: 'tool-result', toolCallId, toolName: 'save', output: { type: 'text', value } }],
});
