import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { pack } from '../support/packs.js';
import { rosterWith } from '../support/roster.js';

const SUBJECTS = {
  cats: ['cat', 'kitten', 'tabby', 'feline', 'tomcat', 'purring', 'whiskers', 'siamese', '猫'],
  cars: ['sedan', 'engine', 'tyre', 'gearbox', 'clutch', 'motorway', 'petrol', 'bumper', '汽车'],
};

/** An endpoint that knows two subjects in two languages. */
async function startEndpoint() {
  const endpoint = { texts: [], down: false };

  const server = createServer(async (request, response) => {
    const { input, model } = await json(request);
    const allowed =
      request.url === '/v1/embeddings' &&
      request.headers.authorization === 'Bearer dummy-key' &&
      model === 'small';
    if (endpoint.down || !allowed) return response.writeHead(endpoint.down ? 503 : 400).end('{}');

    endpoint.texts.push(...input);
    const vectorOf = (text) => [
      ...Object.values(SUBJECTS).map((words) => Number(words.some((word) => text.includes(word)))),
      0.3,
    ];
    const data = input.map((text, index) => ({ index, embedding: vectorOf(text) }));
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ data, usage: { prompt_tokens: input.length } }));
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(endpoint, {
    config: { baseUrl: `http://127.0.0.1:${server.address().port}/v1`, apiKey: 'dummy-key', model: 'small' },
  });
}

test('embeddings cross languages, are asked for once, and routing goes on without them', async () => {
  const endpoint = await startEndpoint();
  const files = Object.entries(SUBJECTS).map(([id, words]) => pack(id, { examples: words.slice(0, -1) }));
  const { install, dispatcher, rosterAdmin } = await rosterWith(Object.assign({}, ...files), {
    embeddings: endpoint.config,
  });
  const first = async (text) => (await dispatcher.dispatch(text, 'slack:U1')).candidates[0]?.id;
  await install({ activate: true });

  expect([await first('猫'), await first('汽车')]).toEqual(['cats', 'cars']);

  await rosterAdmin.edit('cats', 'examples', ['+litter'], { actor: 'test' });
  await first('猫');
  expect(endpoint.texts.filter((text) => ['kitten', 'litter'].includes(text))).toEqual(['kitten', 'litter']);

  endpoint.down = true;
  expect([await first('猫'), await first('gearbox')]).toEqual([undefined, 'cars']);
});

test('an endpoint that is down from the start does not have the index built again and again', async () => {
  const endpoint = Object.assign(await startEndpoint(), { down: true });
  const { indexer } = await rosterWith({}, { embeddings: endpoint.config });

  const { index } = (await indexer.current(true)).router;
  expect((await indexer.current(true)).router.index).toBe(index);
});
