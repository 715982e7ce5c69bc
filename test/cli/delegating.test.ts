// Another assistant delegates, by the command line and by HTTP.

import { expect, test } from 'vitest';
import { folder, gatewayOn } from '../support/gateway.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { pack } from '../support/packs.js';

async function start(expert, config = {}) {
  const model = await startModel({ expert });
  const gateway = await gatewayOn([], {
    packs: folder(pack('poet')),
    config: { ...model.config, ...config },
  });
  const after = async (path, body) => gateway.api(`/tasks/${(await gateway.api(path, body)).id}/wait`);
  return { gateway, model, after };
}

test('a caller is told what a task waits for and how to reply, until it is cancelled', async () => {
  const asks = (question) => calls('ask_user', { question, options: ['Otters', 'Zebus'] });
  const { gateway, model, after } = await start(inTurn(asks('About what?'), asks('And the second?')));

  expect(await after('/tasks', { text: 'Two poems', expert: 'poet' })).toMatchObject({
    text: 'About what?',
    waiting: { for: 'answer', options: ['Otters', 'Zebus'] },
  });
  expect(await gateway.cli(['task', 'result', '1'])).toMatchObject({
    stdout: expect.stringContaining('2. Zebus'),
    stderr: expect.stringContaining('skillmoe task continue 1'),
  });

  expect((await after('/tasks/1/continue', { text: '2' })).text).toBe('And the second?');
  expect(JSON.stringify(model.requests.expert.at(-1).messages.at(-1))).toContain('Zebus');

  const cancelled = await gateway.api('/tasks/1/cancel', {});
  expect([cancelled.state, cancelled.waiting]).toEqual(['cancelled', undefined]);
  expect(cancelled.text).not.toContain('And the second?');
});

test('a task that pauses at its budget goes on when its caller approves', async () => {
  const usage = { prompt_tokens: 900, completion_tokens: 100, total_tokens: 1000 };
  const writes = { ...calls('write_file', { path: 'poem.md', content: 'Otters' }), usage };
  const { after } = await start(inTurn(writes, says('Here it is.')), { budgets: { task: { tokens: 1000 } } });

  expect((await after('/tasks', { text: 'A poem', expert: 'poet' })).waiting.for).toBe('task budget');
  expect(await after('/tasks/1/approve', {})).toMatchObject({ state: 'done', text: 'Here it is.' });
});

test('a request that would work in the wrong place, or has no route, is refused by name', async () => {
  const { gateway } = await start(() => says('Done.'));
  const error = async (path, more) =>
    (await gateway.api(path, { text: 'A poem', expert: 'poet', ...more })).error;

  expect(await error('/tasks', { dir: folder() })).toContain('"dir"');
  expect(await error('/tasks', { cwd: 'poems' })).toContain('absolute path');
  expect(await error('/tasks/1/stop')).toContain('no route POST /api/tasks/1/stop');
  expect(await gateway.api('/tasks')).toEqual({ tasks: [] });
});
