import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createServer as createEverything } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { configSchema } from '../../src/contracts/config.ts';
import { toolsAsText } from '../../src/models/text-tools.ts';
import { callTool } from '../../src/tools/call.ts';
import { toolName } from '../../src/tools/mcp/names.ts';
import { openMcp } from '../../src/tools/mcp/open.ts';
import { Sandbox } from '../../src/tools/sandbox.ts';
import { assignmentFor, modelExpert } from '../support/assignment.js';
import { folder } from '../support/gateway.js';
import { calls, inTurn, says, startModel } from '../support/model.js';

const MODE = new Sandbox('required', '/').obstacle() ? 'off' : 'required';
if (MODE === 'off') console.warn('There is no sandbox here, so the MCP servers are tested without one.');

const MODULES = realpathSync('node_modules');
const EVERYTHING = {
  command: ['node', join(MODULES, '@modelcontextprotocol/server-everything/dist/index.js'), 'stdio'],
  read: [MODULES],
};
const ODD = {
  command: ['node', realpathSync('test/support/mcp-server.js')],
  read: [resolve('test/support'), resolve('package.json')],
};

const failure = (text) => ({ ok: false, text: expect.stringContaining(text) });
const commandLines = () => execFileSync('ps', ['-Aww', '-o', 'args'], { encoding: 'utf8' });

async function open(mcp, grants = Object.keys(mcp), sandbox = new Sandbox(MODE, folder())) {
  const stop = new AbortController();
  const caller = { workspace: folder(), pack: folder(), signal: stop.signal, language: 'en' };
  const opened = await openMcp(
    grants,
    async (name) => new Map(Object.entries(configSchema.parse({ mcp }).mcp)).get(name),
    sandbox,
    caller,
  );
  onTestFinished(opened.close);

  const call = (tool, input = {}) => callTool(opened.tools, { id: '1', tool, input }, caller);
  const saved = ({ text }) => readFileSync(join(caller.workspace, text.match(/workspace as (\S+)\]/)[1]));
  return { ...opened, call, saved, stop, names: opened.tools.map(({ name }) => name) };
}

async function serve(listener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}/mcp` };
}

/** The makers' own entry point listens on every interface, so their server is served from here. */
async function everythingOverHttp(intercept = () => false) {
  const { server, cleanup } = createEverything();
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
  await server.connect(transport);
  onTestFinished(() => cleanup(transport.sessionId));

  const methods = [];
  const served = await serve(async (request, response) => {
    if (request.headers.authorization !== 'Bearer dummy') return response.writeHead(401).end('Who are you?');

    methods.push(request.method);
    const body = request.method === 'POST' ? await json(request) : undefined;
    if (!intercept(body?.params?.arguments?.message, response))
      await transport.handleRequest(request, response, body);
  });
  return { ...served, methods, entry: { url: served.url, headers: { Authorization: 'Bearer dummy' } } };
}

describe("the makers' reference server", () => {
  test('works over stdio, and has only the variables that it was given', async () => {
    const secret = `it's "${randomUUID()}"\n$HOME`;
    const { call, saved, tools, problems } = await open({
      all: { ...EVERYTHING, env: { API_TOKEN: secret } },
    });

    expect(problems).toEqual([]);
    expect(await call('mcp_all_get-sum', { a: 2, b: 40 })).toEqual({
      ok: true,
      text: 'The sum of 2 and 40 is 42.',
    });
    expect(await call('mcp_all_get-sum', { a: 'two' })).toEqual(
      failure("must have required property 'b', a must be number. The tool takes: a, b."),
    );

    const env = JSON.parse((await call('mcp_all_get-env')).text);
    expect([env.API_TOKEN, env.VITEST, env.HOME]).toEqual([
      secret,
      undefined,
      expect.stringContaining('skillmoe-mcp-'),
    ]);
    expect(commandLines().includes(secret.slice(6, 30))).toBe(false);

    expect(saved(await call('mcp_all_get-tiny-image')).toString('latin1', 1, 4)).toBe('PNG');
    expect((await call('mcp_all_get-resource-links', { count: 1 })).text).toMatch(/\[Link: .*demo:\/\//);
    expect((await call('mcp_all_get-resource-reference')).text).toMatch(/\[Resource: demo:.*\]\nResource 1/);

    const tool = (name) => tools.find((tool) => tool.name === `mcp_all_${name}`);
    expect([tool('echo').effect, tool('toggle-simulated-logging').effect]).toEqual(['read', 'outside']);
    expect(tool('echo').action({ message: 'hi' })).toEqual({
      line: 'all/echo',
      detail: '{\n  "message": "hi"\n}',
    });
  });

  test("is used over HTTP by an expert, who sees the server's schema and mends a wrong call", async () => {
    const { entry, methods } = await everythingOverHttp();
    const { tools, names, call, close } = await open({ web: entry }, ['web/get-sum']);
    expect(names).toEqual(['mcp_web_get-sum']);

    const model = await startModel({
      expert: inTurn(calls(names[0], { a: 2 }), calls(names[0], { a: 2, b: '40' }), ({ last }) => says(last)),
    });
    const expert = modelExpert(model);
    const run = (given) =>
      expert.executor.run({ ...given, tools, call: ({ tool, input }) => call(tool, input) });

    const { report } = await assignmentFor({ ...expert, executor: { run } }).run();
    expect(report.text).toContain('The sum of 2 and 40 is 42.');
    expect(model.requests.expert[1].last).toContain("required property 'b'");

    const schema = model.mock.getRequests()[0].body.tools[0].function.parameters;
    expect(schema).toMatchObject({
      properties: { a: { type: 'number', description: 'First number' } },
      required: ['a', 'b'],
    });
    expect(toolsAsText({ system: '', messages: [], tools }).system).toContain(JSON.stringify(schema));

    await close();
    expect(methods).toContain('DELETE');
  });

  test('over HTTP, a reply that breaks off or never ends fails that call alone', async () => {
    const { entry, server } = await everythingOverHttp((message, response) => {
      if (message !== 'cut' && message !== 'flood') return false;

      response.writeHead(200, { 'content-type': 'text/event-stream' });
      if (message === 'cut') response.write('data: {', () => response.destroy());
      else response.write(`: ${'x'.repeat(2 ** 16)}\n`.repeat(270));
      return true;
    });
    const { call } = await open({ web: entry });
    const echo = (message) => call('mcp_web_echo', { message });

    expect(await echo('cut')).toEqual(failure('its reply broke off'));
    expect(await echo('flood')).toEqual(failure('over 16 MB'));
    expect(await echo('hi')).toEqual({ ok: true, text: 'Echo: hi' });

    server.on('connection', (socket) => socket.destroy()).closeAllConnections();
    expect(await echo('hi')).toEqual(failure('The call to the MCP server web failed'));
  });
});

test('each server that cannot be had is a named problem, and the others still work', async () => {
  const servers = {
    absent: { command: ['no-such-program'] },
    crashing: { command: ['sh', '-c', 'echo "Error: set API_KEY" >&2; exit 2'] },
    mute: { command: ['sleep', '600'], startSeconds: 0.1 },
    locked: { url: (await everythingOverHttp()).url },
    stalled: { url: (await serve(() => {})).url, startSeconds: 0.1 },
    page: {
      url: (await serve((_, response) => response.setHeader('content-type', 'text/html').end('<p>'))).url,
    },
  };
  const grants = [...Object.keys(servers), 'constructor', 'odd/files_read', 'odd/nope'];
  const { problems, names, call } = await open({ ...servers, odd: ODD }, grants);

  expect(problems).toEqual(
    [
      /absent is not available: it exited with .*no-such-program/,
      /crashing is not available: it exited with 2 \(Error: set API_KEY\)/,
      /mute is not available: it did not answer within 0.1 s/,
      /locked is not available: HTTP 401/,
      /stalled is not available: it did not answer/,
      /page is not available: .*text\/html/,
      /config.yaml has no entry mcp.constructor/,
      /odd has no tool nope/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
  expect(names).toEqual(['mcp_odd_files_read']);
  expect((await call(names[0])).text).toBe('the other one');
});

test('where there is no sandbox, a program is refused with the fix', async () => {
  const sandbox = new Sandbox('required', folder());
  sandbox.obstacle = () => (w) => w.sandbox.refused(w.sandbox.notInstalled);

  expect((await open({ odd: ODD }, ['odd'], sandbox)).problems).toEqual([
    expect.stringContaining('apt install bubblewrap'),
  ]);
});

test('every page of tools is listed, and every kind of result is told apart', async () => {
  const { call, saved, names, tools } = await open({ odd: ODD });

  expect(names).toEqual(Array(9).fill(expect.stringMatching(/^mcp_odd_[\w-]{1,56}$/)));
  expect(tools.every(({ effect }) => effect === 'outside')).toBe(true);

  expect(await call('mcp_odd_refuse')).toEqual({ ok: false, text: 'No such order.' });
  expect(await call('mcp_odd_structured')).toEqual({ ok: true, text: 'Found one.\n{"id":7}' });
  expect(await call('mcp_odd_write', { path: 'a' })).toEqual({
    ok: true,
    text: 'It succeeded, and returned nothing.',
  });
  expect(await call(names[0], { path: 'absent' })).toEqual(failure('ENOENT'));

  const large = await call('mcp_odd_large', { size: 100_000 });
  expect(large.text.length).toBeLessThan(17_000);
  expect(saved(large).toString()).toBe(`${'x'.repeat(100_000)}END`);

  expect(await call('mcp_odd_die')).toEqual(
    failure('exited with 3 (Error: out of cheese). It may have taken effect'),
  );
  expect((await call('mcp_odd_refuse')).text).toMatch(/exited with 3 \(Error: out of cheese\)\.$/);
});

test('a call has limits on time and size', async () => {
  const { call } = await open({ slow: { ...ODD, callSeconds: 0.1 }, odd: ODD });

  expect(await call('mcp_slow_hang')).toEqual(
    failure('did not answer within 0.1 s. It may have taken effect'),
  );
  expect(await call('mcp_odd_large', { size: 17 * 2 ** 20 })).toEqual(failure('over 16 MB'));
});

test('two servers never share a name for a tool', () => {
  const servers = ['a', 'a_b', '天气', '地图'];
  const pairs = [
    ['a', 'b_c'],
    ['a_b', 'c'],
    ['天气', '查询'],
    ['地图', '查询'],
    ['a', 'x.y'],
    ['a', 'x_y'],
  ];
  const names = pairs.map(([server, tool]) => toolName(server, tool, servers));

  expect([...new Set(names)]).toEqual(pairs.map(() => expect.stringMatching(/^[\w-]{1,64}$/)));
});

test.skipIf(MODE === 'off')('a program reaches the folders of its own entry, and no others', async () => {
  const root = folder({ 'docs/a': 'shared', 'site/b': '', 'private/c': 'SECRET' });
  const { call, names } = await open({
    odd: { ...ODD, read: [...ODD.read, `${root}/docs`], write: [`${root}/site`] },
  });

  expect((await call(names[0], { path: `${root}/docs/a` })).text).toBe('shared');
  expect(await call(names[0], { path: `${root}/private/c` })).toEqual(failure('ENOENT'));

  for (const place of ['docs', 'site']) await call('mcp_odd_write', { path: `${root}/${place}/new` });
  expect(['docs', 'site'].filter((place) => existsSync(`${root}/${place}/new`))).toEqual(['site']);
});

describe('a program that ignores the end of its input', () => {
  function stubborn() {
    const mark = randomUUID();
    return { odd: { ...ODD, command: [...ODD.command, mark] }, isAlive: () => commandLines().includes(mark) };
  }

  test('dies with a run that is stopped in the middle of a call', async () => {
    const { odd, isAlive } = stubborn();
    const { call, stop, close } = await open({ odd });
    expect(isAlive()).toBe(true);

    const pending = call('mcp_odd_hang');
    stop.abort(new Error('Stopped.'));
    await expect(pending).rejects.toThrow('Stopped.');

    await close();
    await expect.poll(isAlive).toBe(false);
  });

  test('dies with a gateway that is killed', async () => {
    const { odd, isAlive } = stubborn();
    const script = `
      import { openMcp } from './dist/src/tools/mcp/open.js';
      import { Sandbox } from './dist/src/tools/sandbox.js';
      const { servers, home, ...place } = JSON.parse(process.env.GIVEN);
      const signal = new AbortController().signal;
      console.log((await openMcp(['odd'], async (name) => servers[name], new Sandbox('${MODE}', home), { ...place, signal })).tools.length);`;

    const given = {
      servers: configSchema.parse({ mcp: { odd } }).mcp,
      home: folder(),
      workspace: folder(),
      pack: folder(),
    };
    const gateway = spawn(process.execPath, ['--input-type=module', '-e', script], {
      env: { PATH: process.env.PATH, TMPDIR: folder(), GIVEN: JSON.stringify(given) },
    });
    onTestFinished(() => void gateway.kill('SIGKILL'));

    expect([String(await once(gateway.stdout, 'data')), isAlive()]).toEqual(['9\n', true]);
    gateway.kill('SIGKILL');
    await expect.poll(isAlive).toBe(false);
  });
});
