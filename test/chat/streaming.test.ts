import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { gatewayOn, PLATFORMS } from '../support/gateway.js';
import { until } from '../support/until.js';

const PARAGRAPH = 'Otters hold hands while they sleep, so that they do not drift apart. '.repeat(4);

/** A model that writes only as much as the test has given it. */
async function slowModel() {
  const streams = [];
  const server = createServer((_, response) =>
    streams.push(response.writeHead(200, { 'content-type': 'text/event-stream' })),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());

  const chunk = (delta, finish_reason) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
  const current = () => until(() => streams.find((stream) => !stream.writableEnded && !stream.destroyed));

  return {
    models: {
      economy: [{ baseUrl: `http://127.0.0.1:${server.address().port}`, apiKey: 'dummy', model: 'slow' }],
    },
    write: async (content) => (await current()).write(chunk({ content })),
    finish: async (content) =>
      (await current()).end(`${chunk({ content })}${chunk({}, 'stop')}data: [DONE]\n\n`),
  };
}

describe.each(PLATFORMS)('%s', (_, create) => {
  async function setUp() {
    const chat = create();
    const model = await slowModel();
    const gateway = await gatewayOn(chat, {
      killable: true,
      config: { models: model.models },
      env: { [`SKILLMOE_${chat.name.toUpperCase()}_STREAMING`]: 'true' },
    });

    await chat.say('ann', 'Tell me about otters');
    await model.write(`<think>PRIVATE</think>${PARAGRAPH}`);
    const preview = await chat.post(/Otters hold hands/);
    expect(preview.footer).toBe('writing…');
    return { chat, model, gateway, preview };
  }

  test('a long answer grows in one message, which ends as the final text even across a restart', async () => {
    const { chat, model, gateway, preview } = await setUp();
    await model.write('They also juggle stones. ');
    await expect.poll(() => preview.text).toContain('juggle');
    expect(preview.text).not.toContain('PRIVATE');

    await gateway.stop('SIGKILL');
    await gateway.start();
    await model.finish('The whole answer.');

    await expect.poll(() => preview.text).toBe('The whole answer.');
    expect(chat.posts).toHaveLength(1);
  });

  test('the final text is sent anew if the preview cannot be edited', async () => {
    const { chat, model, preview } = await setUp();
    chat.failNext('edit', chat.name === 'slack' ? 'edit_window_closed' : 230031, 100);

    await model.finish('The end.');
    await chat.post(/The end/, { after: preview });
  });

  test('a preview that is stopped says that it is unfinished', async () => {
    const { chat, preview } = await setUp();

    await chat.say('ann', 'stop');
    await expect.poll(() => preview.footer).toBe('This answer was not finished.');
  });
});
