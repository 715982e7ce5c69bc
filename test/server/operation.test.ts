import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Hono } from 'hono';
import { pino } from 'pino';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { readable } from '../../src/config/readable-log.ts';
import { describeApi } from '../../src/server/openapi.ts';
import { gatewayOn, Installation } from '../support/gateway.js';
import { calls, inTurn, says, startModel } from '../support/model.js';
import { pack, workshop } from '../support/packs.js';
import { Slack } from '../support/slack.js';
import { storeOf } from '../support/store.js';
import { until } from '../support/until.js';

const linesOf = (output) =>
  output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const operationsOf = ({ paths }) =>
  Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      name: `${method.toUpperCase()} ${path}`,
    })),
  );
const undescribed = (api) =>
  operationsOf(api)
    .filter(({ summary }) => !summary)
    .map(({ name }) => name);

test('every route is described, and every answer fits its description', async () => {
  const usage = { prompt_tokens: 900, completion_tokens: 100, total_tokens: 1000 };
  const model = await startModel({
    expert: inTurn({ ...calls('write_file', { path: 'a.md', content: 'Otters' }), usage }, says('Done.')),
  });
  const { packs, letGo } = workshop({ files: pack('poet') });
  const config = { ...model.config, budgets: { task: { tokens: 1000 } } };
  const gateway = await gatewayOn(new Slack(), { packs, config });

  const api = await gateway.api('/openapi.json');
  expect(undescribed(api)).toEqual([]);
  expect(undescribed(describeApi(new Hono().get('/api/new', (c) => c.json({})).routes))).toEqual([
    'GET /api/new',
  ]);

  const unseen = new Map(operationsOf(api).map((operation) => [operation.name, operation]));
  const all = new Map(unseen);
  const schemaOf = ({ content }) => {
    const root = { allOf: [content['application/json'].schema], $defs: api.components.schemas };
    return z.fromJSONSchema(JSON.parse(JSON.stringify(root).replaceAll('#/components/schemas/', '#/$defs/')));
  };

  async function call(line, { body, status = 200, token = gateway.token } = {}) {
    const [method, path] = line.split(' ');
    const name = line.replace(/\?.*/, '').replace(/\d+/, '{id}').replace('slack', '{platform}');
    const { responses, requestBody } = all.get(name);
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(gateway.url + path, { method, headers, body: JSON.stringify(body) });

    expect(response.status, line).toBe(status);
    if (body) expect(schemaOf(requestBody).safeParse(body).success, line).toBe(status !== 400);
    unseen.delete(name);

    const [type] = response.headers.get('content-type').split(';');
    expect(responses[status].content).toHaveProperty([type]);
    return type === 'text/plain' ? response.text() : schemaOf(responses[status]).parse(await response.json());
  }

  for (const path of ['/healthz', '/readyz', '/metrics', '/api/openapi.json']) await call(`GET ${path}`);
  await call('POST /api/handover');
  await call('POST /slack/events', { status: 404 });
  await call('GET /api/tasks', { status: 401, token: 'wrong' });
  await call('POST /api/tasks', { status: 400, body: { text: 'x', dir: '/' } });
  await call('GET /api/tasks/9', { status: 422 });

  await call('POST /api/tasks', { body: { expert: 'poet', text: 'A poem' } });
  expect((await call('GET /api/tasks/1/wait')).waiting.for).toBe('task budget');
  await call('GET /api/tasks/1/wait?seconds=soon', { status: 400 });
  await call('POST /api/tasks/1/deny', { status: 422 });
  await call('POST /api/tasks/1/approve');
  await call('GET /api/tasks/1/wait');

  const { request } = await call('POST /api/chat', { body: { id: 'a', text: 'diary one' } });
  await until(
    async () => (await call(`GET /api/chat?after=0&request=${request}`)).request.state === 'running',
  );
  await call('POST /api/tasks/2/cancel');
  letGo();
  await call('POST /api/tasks/2/continue', { body: { text: 'two' } });
  await call('GET /api/tasks/2/wait');
  expect((await call('GET /api/tasks/2')).checks).not.toEqual([]);
  await call('POST /api/tasks/2/undo');
  expect((await call('GET /api/tasks')).tasks).toHaveLength(2);
  expect([...unseen.keys()]).toEqual([]);

  const metrics = await call('GET /metrics');
  expect(metrics).toMatch(/^skillmoe_model_calls_total{purpose="run"} 2$/m);
  expect(
    Number(/tokens_total{purpose="run",direction="input"} (\d+)/.exec(metrics)[1]),
  ).toBeGreaterThanOrEqual(900);
});

test('curl may post with no body, in chunks, or with broken JSON', async () => {
  const gateway = await gatewayOn(new Slack(), { packs: workshop().packs });
  const post = async (path, ...more) => {
    const args = [
      '-qs',
      '--noproxy',
      '*',
      '-X',
      'POST',
      '-H',
      `Authorization: Bearer ${gateway.token}`,
      ...more,
    ];
    return JSON.parse((await promisify(execFile)('curl', [...args, `${gateway.url}/api${path}`])).stdout);
  };

  const body = JSON.stringify({ expert: 'diary', text: 'Monday' });
  expect(await post('/tasks', '-H', 'Transfer-Encoding: chunked', '-d', body)).toMatchObject({ id: 1 });
  expect(await post('/tasks/1/cancel')).toMatchObject({ state: 'cancelled' });
  expect(await post('/tasks', '-d', '{')).toEqual({ error: 'The body must be JSON.' });
});

test('metrics and the log follow a task, count it once, and tell nothing of who asked what', async () => {
  const chat = new Slack();
  const { packs, letGo, starts } = workshop();
  const gateway = await gatewayOn(chat, { packs, killable: true });
  const scrape = async () => (await fetch(`${gateway.url}/metrics`)).text();

  chat.failNext('send', 500);
  await chat.say('ann', 'diary of a surprise party');
  await until(() => starts().length > 0);
  expect(await scrape()).toMatch(/^skillmoe_runs_open{state="running"} 1$/m);
  expect((await gateway.cli(['task', 'list'])).stdout).toMatch(
    /^#1 +diary +running +diary of a surprise party$/m,
  );

  letGo();
  await chat.post(/Entries/);
  await Promise.all([scrape(), scrape(), scrape()]);
  const metrics = await scrape();
  expect(metrics.split('\n')).toEqual(
    expect.arrayContaining([
      'skillmoe_messages_total{platform="slack"} 1',
      'skillmoe_runs_total{state="done",verdict="unchecked",routed_by="router"} 1',
      'skillmoe_run_duration_seconds_count 1',
      'skillmoe_runs_open{state="running"} 0',
      'skillmoe_messages_undelivered{state="failed"} 0',
      'skillmoe_platform_connected{platform="slack"} 1',
    ]),
  );
  expect(metrics).not.toMatch(new RegExp(`diary|surprise|${chat.person('ann')}`));

  const said = linesOf(gateway.output)
    .filter(({ task }) => task === 1)
    .map(({ msg }) => msg);
  expect(said).toEqual(
    expect.arrayContaining(['queued', 'running', 'done', expect.stringMatching(/^not delivered/)]),
  );
  expect(gateway.output).not.toContain('surprise');

  expect((await gateway.cli(['task', 'cancel', '1'])).stderr).toBe(
    '#1 has already ended. `skillmoe task result 1` shows how.\n',
  );
  await gateway.stop();
  await gateway.start();
  expect(await scrape()).not.toMatch(/^skillmoe_(runs|messages)_total/m);
}, 180_000);

test("a job that fails is logged under its task's number", async () => {
  const home = new Installation();
  await home.cli(['task', 'exec', '--no-wait', 'write a health report for this server']);

  const lines = [];
  const store = await storeOf(home, pino({}, { write: (line) => lines.push(line) }));
  store.queue.work({ lane: 'run', concurrency: 1, handle: () => Promise.reject(new Error('broken')) });
  const [line] = await until(() => lines.length > 0 && lines);
  await store.queue.stop(['run'], 0);

  expect(JSON.parse(line)).toMatchObject({ task: 1, msg: 'job failed' });
});

test('a line for a terminal has the task in front and the stack below, and no control of its own', () => {
  const time = new Date(2030, 0, 1, 9, 30, 5).toISOString();
  const line = {
    level: 'error',
    time,
    task: 12,
    lane: 'run',
    why: 'a b',
    err: 'Error: no\n  at x',
    msg: 'bad\n\x1b[2J',
  };

  expect(readable(JSON.stringify(line), false)).toBe(
    '09:30:05 ERROR #12 bad [2J lane=run why="a b"\n    Error: no\n      at x\n',
  );
});
