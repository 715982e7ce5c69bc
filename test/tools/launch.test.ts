import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { missingGrant, onlyReads } from '../../src/tools/proxy.ts';
import { Sandbox } from '../../src/tools/sandbox.ts';
import { folder } from '../support/gateway.js';

const obstacle = new Sandbox('required', '/').obstacle();
const NOTHING = { read: [], write: [], network: [] };

const place = () => ({ pack: folder(), workspace: folder(), signal: new AbortController().signal });

function sh(command, { mode = 'required', env, ...walls } = {}) {
  const launch = new Sandbox(mode, folder()).launcher({ ...NOTHING, ...walls });
  return launch({ ...place(), argv: ['/bin/sh', '-c', command], input: '', env });
}

async function serve() {
  const methods = [];
  const server = createServer(({ method }, response) => response.end(String(methods.push(method))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { host: `127.0.0.1:${server.address().port}`, methods };
}

describe.each(obstacle ? ['off'] : ['off', 'required'])('with sandbox: %s', (mode) => {
  test('variables arrive as they are, and a PATH among them is not used to find the sandbox', async () => {
    const env = { KEY: `a'b "c" $(echo d) \\ 密\n`, EMPTY: '', PATH: '/nowhere' };
    const { stdout } = await sh('printf "%s|" "$KEY" "${EMPTY-unset}" "$PATH"', { mode, env });
    expect(stdout).toBe(`${env.KEY}||/nowhere|`);
  });

  test('a variable that could be taken for something else is refused', async () => {
    for (const env of [{ KEY: 'a\0b' }, { 'A B': 'c' }, { SKILLMOE_PROGRAM: 'x' }]) {
      await expect(sh(':', { mode, env })).rejects.toThrow('cannot be given');
    }
  });

  test('a long-lived program is talked to until it is stopped', async () => {
    const { stdin, stdout, stop, ended } = await new Sandbox(mode, folder()).starter(NOTHING)({
      ...place(),
      argv: ['cat'],
    });

    for (const word of ['one', 'two']) {
      stdin.write(word);
      expect(String(await once(stdout, 'data'))).toBe(word);
    }
    stop();
    expect((await ended).status).toBe('SIGKILL');
  });
});

describe.skipIf(obstacle)('in the real sandbox', () => {
  test('a watched program with no network is refused, and what it tried is told once', async () => {
    const { host, methods } = await serve();
    const command = `unset no_proxy NO_PROXY; curl -s http://${host}/; curl -s --proxytunnel http://${host}/`;

    expect((await sh(command, { watchNetwork: true })).deniedHosts).toEqual([host]);
    expect((await sh(command)).deniedHosts).toEqual([]);
    expect(methods).toEqual([]);
  });

  test('a read-only network carries no POST and no tunnel to another port than 443', async () => {
    const { host, methods } = await serve();
    const command = ['', '--head', '-d x', '-X DELETE', '--proxytunnel'].map(
      (how) => `curl -s ${how} http://${host}/`,
    );
    const exit = await sh(command.join(';'), { network: [host], readOnlyNetwork: true });

    expect(methods).toEqual(['GET', 'HEAD']);
    expect(exit).toMatchObject({ stdout: expect.stringContaining('may only be read'), deniedHosts: [] });
  });
});

test('a tunnel counts as reading only to port 443', () => {
  expect([443, 22, 80].map((port) => onlyReads('CONNECT', port))).toEqual([true, false, false]);
});

test.each([
  [[], 'example.com', 443, 'example.com'],
  [[], 'example.com', 8080, 'example.com:8080'],
  [['*'], '::1', 8080, '[::1]:8080'],
  [['*'], 'intranet.example', 80, undefined],
  [[], '*.com', 80, undefined],
])('with %j, a refused %s on port %i lacks the grant %s', (grants, name, port, grant) => {
  expect(missingGrant(grants, name, port)).toBe(grant);
});
