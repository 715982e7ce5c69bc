// An installation: a home folder, and nothing else in its environment. Commands run as processes of the built product.
// So does a gateway that a test will kill; any other runs in the test's own process, which is much quicker.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { openCore } from '../../src/app/core.ts';
import { startGateway } from '../../src/app/gateway.ts';
import { openHome } from '../../src/config/home.ts';
import { loadConfig } from '../../src/config/load.ts';
import { configSchema } from '../../src/contracts/config.ts';
import { tryLock } from '../../src/store/lock.ts';
import { Feishu } from './feishu.js';
import { Slack } from './slack.js';
import { newDatabase } from './store.js';
import { until } from './until.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const TRANSPORTS = [
  ['Feishu by long connection', () => new Feishu('websocket')],
  ['Feishu by webhook', () => new Feishu('webhook')],
  ['Slack by Socket Mode', () => new Slack('socket')],
  ['Slack by HTTP', () => new Slack('http')],
];
export const PLATFORMS = [TRANSPORTS[0], TRANSPORTS[2]];

/** A folder that holds these files, and is removed after the test. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'skillmoe-test-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  write(root, files);
  return root;
}

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

export class Installation {
  output = '';
  killable = true;
  role = 'all';
  #within;

  /** The sandbox is off unless a test asks for it, since test experts signal through files outside their workspace. */
  constructor(config = {}, env = {}) {
    this.database = 'database' in config ? config.database : newDatabase();
    const usual = { server: { port: 0 }, sandbox: 'off', database: this.database };

    this.home = folder({ 'config.yaml': stringify({ ...usual, ...config }) });
    this.env = { PATH: process.env.PATH, HOME: this.home, SKILLMOE_HOME: this.home, ...env };
    this.platforms = [];
  }

  spawn(args, options = {}) {
    const child = spawn(process.execPath, [join(ROOT, 'bin/skillmoe.js'), ...args], {
      env: this.env,
      ...options,
    });
    const closed = once(child, 'close');

    onTestFinished(async () => {
      child.kill('SIGKILL');
      await closed;
    });
    return Object.assign(child, { closed });
  }

  /** Runs a command to its end. `json` is its output, parsed. */
  async cli(args, { input = '', cwd } = {}) {
    const child = this.spawn(args, { cwd });
    const result = { stdout: '', stderr: '' };

    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        result[name] += text;
      });
    }
    child.stdin.on('error', () => {}).end(input);

    const [status] = await child.closed;
    return {
      ...result,
      status,
      json: args.includes('--json') && result.stdout ? JSON.parse(result.stdout.split('\n')[0]) : undefined,
    };
  }

  /** What `expert install --activate --grant` does, without the cost of another process. */
  async install(source) {
    const core = await openCore(
      openHome(this.home),
      configSchema.parse({ sandbox: 'off', database: this.database }),
      pino({ level: 'silent' }),
    );
    const results = await core.installer.install(source, {
      actor: 'test',
      activate: true,
      grant: true,
      explicit: true,
    });

    await core.store.close();
    expect(results.filter(({ ok }) => !ok)).toEqual([]);
  }

  async start({ ready = true } = {}) {
    const { pid } = this.killable ? this.#startApart() : await this.#startWithin();

    const file = join(this.home, 'gateway.json');
    // A killed gateway's file is removed by the next, at any moment.
    const contact = () => readFile(file, 'utf8').then(JSON.parse, () => ({}));
    Object.assign(
      this,
      await until(
        () => contact().then((found) => found.pid === pid && found),
        () => `it did not start:\n${this.output}`,
      ),
    );

    for (const platform of this.platforms) platform.gatewayUrl = this.url;
    if (ready)
      await until(
        async () => (await fetch(`${this.url}/readyz`)).ok,
        () => `it is not ready:\n${this.output}`,
      );
    return this;
  }

  #startApart() {
    this.process = this.spawn(['start', '--role', this.role]);

    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => this.#print(text));
    }
    return this.process;
  }

  async #startWithin() {
    const home = openHome(this.home);
    const config = loadConfig(home, this.env);
    const log = pino({ level: config.log }, { write: (line) => this.#print(line) });

    const gateway = await startGateway(
      { home, config, log, language: config.language ?? 'en' },
      { unlock: tryLock(home.lock) },
    );
    onTestFinished(() => gateway.stop(0));
    this.#within = gateway;
    this.limits = config.limits;
    return process;
  }

  #print(text) {
    this.output += text;
  }

  async stop(signal = 'SIGTERM') {
    if (!this.killable && signal !== 'SIGTERM')
      throw new Error('Start the gateway with `killable` to kill it.');
    if (!this.killable) return this.#within.stop();

    this.process.kill(signal);
    return (await this.process.closed)[0];
  }

  async api(path, body) {
    const headers = { authorization: `Bearer ${this.token}` };
    const response = await fetch(`${this.url}/api${path}`, {
      headers,
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
    return response.json();
  }
}

/** Starts a loopback platform, which fails the test if the gateway breaks one of its rules. */
export async function open(platform) {
  await platform.start();

  onTestFinished(() => {
    platform.stop();
    expect(platform.violations).toEqual([]);
  });
  return platform;
}

/** A gateway on these platforms, where `admin` is an admin and everyone else in the workspace may use it. */
export async function gatewayOn(
  platforms,
  { packs, config = {}, env, ready, killable = false, prepare } = {},
) {
  const all = await Promise.all([platforms].flat().map(open));
  const access = {
    admins: all.map((platform) => `${platform.name}:${platform.person('admin')}`),
    allow: all.map((platform) => `${platform.name}:${platform.organisation}`),
  };

  const gateway = new Installation(
    Object.assign({ access, language: 'en' }, ...all.map((platform) => platform.config), config),
    env,
  );
  Object.assign(gateway, { platforms: all, killable });
  await prepare?.(gateway);
  if (packs) await gateway.install(packs);
  return gateway.start({ ready });
}
