// The size of the main agent's whole first request, beside a supervisor's on the OpenAI Agents SDK.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { Agent, OpenAIProvider, Runner, setTracingDisabled } from '@openai/agents';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, onTestFinished, test } from 'vitest';
import { openHome } from '../src/config/home.ts';
import { packsOf, serveOnly } from '../src/eval/seed.ts';
import { openSqlite } from '../src/store/sqlite/store.ts';
import { silent } from '../test/support/adapter.js';
import { Installation } from '../test/support/gateway.js';
import { API_KEY } from '../test/support/model.js';
import { until } from '../test/support/until.js';
import { SMALL } from './measure.js';
import { cardsOf, needData } from './routing-data.js';

/** Each has several parts, so that no router settles it alone. */
const MESSAGES = {
  en: 'I am not sure where to start: could you find some news for my trip, and then help me plan what to buy?',
  zh: '我不太确定从哪儿开始：能不能先查查出差那边的天气和新闻，然后再帮我想想要安排些什么？',
};

setTracingDisabled(true);

/** Real descriptions, taken again under new ids where there are too few. Chinese meets Chinese examples. */
function rosterOf(size, language) {
  const chinese = language === 'zh' ? cardsOf('massive-zh') : [];
  const real = cardsOf('toole').map((card, at) => {
    const examples = chinese[at % chinese.length]?.examples ?? [];
    return examples.length > 0 ? { ...card, examples, description: examples.slice(0, 3).join('；') } : card;
  });

  return Array.from({ length: size }, (_, at) => {
    const card = real[at % real.length];
    return at < real.length ? card : { ...card, id: `${card.id}-${Math.floor(at / real.length)}` };
  });
}

/** A loopback model that keeps each request as it was sent, and answers with a greeting. */
async function listeningModel() {
  const requests = [];
  const message = { role: 'assistant', content: 'Hello.' };

  const server = createServer(async (request, response) => {
    const body = await json(request);
    const reply = JSON.stringify({ id: '1', choices: [{ message, delta: message, finish_reason: 'stop' }] });
    requests.push(body);

    response.setHeader('content-type', body.stream ? 'text/event-stream' : 'application/json');
    response.end(body.stream ? `data: ${reply}\n\ndata: [DONE]\n\n` : reply);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());

  return { requests, url: `http://127.0.0.1:${server.address().port}/v1` };
}

const tokensOf = ({ messages, tools }) => countTokens(JSON.stringify({ messages, tools }));

async function ourRequest(cards, text) {
  const { url, requests } = await listeningModel();
  const gateway = new Installation({ models: { economy: [{ baseUrl: url, apiKey: API_KEY, model: 'm' }] } });
  gateway.killable = false;

  const store = await openSqlite(openHome(gateway.home).database, silent);
  await serveOnly(store, packsOf(cards));
  await store.close();

  await gateway.start();
  await gateway.api('/chat', { id: 'first', text });
  return until(
    () => requests[0],
    () => 'the message reached no model',
    120_000,
  );
}

async function supervisorRequest(cards, text) {
  const { url, requests } = await listeningModel();
  const modelProvider = new OpenAIProvider({ baseURL: url, apiKey: API_KEY, useResponses: false });

  const supervisor = new Agent({
    name: 'supervisor',
    model: 'm',
    instructions: 'Hand the request to the right expert.',
    handoffs: cards.map(({ id, description }) => new Agent({ name: id, handoffDescription: description })),
  });
  await new Runner({ modelProvider, tracingDisabled: true }).run(supervisor, text);
  return requests[0];
}

const RUNS = (SMALL ? [20, 200] : [20, 200, 1000]).flatMap((size) => [
  [size, 'en'],
  [size, 'zh'],
]);

test.for(RUNS)('the first request with %i experts, in %s', async ([size, language], context) => {
  needData(context);
  const cards = rosterOf(size, language);

  const request = await ourRequest(cards, MESSAGES[language]);
  const ours = tokensOf(request);
  const theirs = tokensOf(await supervisorRequest(cards, MESSAGES[language]));

  console.log(
    `${size} experts and the bundled ones, ${language}: ${ours} tokens, ` +
      `${countTokens(JSON.stringify(request.tools))} of them tools. ` +
      `The supervisor sends ${theirs}; ours is ${((100 * ours) / theirs).toFixed(1)}% of that.`,
  );

  expect(JSON.stringify(request.messages)).toContain(MESSAGES[language]);
  expect.soft(ours, 'tokens').toBeLessThan(2000);
  if (size === 1000) expect.soft(ours / theirs, "share of the supervisor's").toBeLessThan(0.03);
});
