// A throwaway SkillMoE: the built product, with a temporary home and none of the user's settings.

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { stringify } from 'yaml';
import { until } from '../test/support/until.js';
import { language } from './wording.js';

const SKILLMOE = fileURLToPath(new URL('../bin/skillmoe.js', import.meta.url));
const EXPERTS = fileURLToPath(new URL('experts', import.meta.url));

export class Installation {
  log = '';
  #root = mkdtempSync(join(tmpdir(), 'skillmoe-demo-'));
  #home = join(this.#root, 'home');
  #board = join(this.#root, 'board');
  #hold = join(this.#root, 'hold');
  #env = { PATH: process.env.PATH, HOME: this.#root, TMPDIR: this.#root, SKILLMOE_HOME: this.#home };
  #removal = new AbortController();
  #options = { env: this.#env, signal: this.#removal.signal, killSignal: 'SIGKILL' };
  #gateway;

  async setUp(platforms) {
    const config = {
      ...Object.assign({}, ...platforms.map((platform) => platform.config)),
      language,
      server: { port: 0 },
      // So that it runs on macOS, and on Linux without bubblewrap.
      sandbox: 'off',
      access: {
        admins: platforms.map((platform) => `${platform.name}:${platform.person('admin')}`),
        allow: platforms.map((platform) => `${platform.name}:${platform.organisation}`),
      },
      experts: {
        sales: { executor: { command: ['node', './main.mjs', this.#hold] } },
        notice: {
          executor: { command: ['node', './main.mjs', this.#board] },
          checks: [{ run: ['node', './check.mjs', this.#board] }],
          permissions: { write: [this.#board] },
        },
      },
    };

    mkdirSync(this.#home);
    mkdirSync(this.#board);
    writeFileSync(join(this.#home, 'config.yaml'), stringify(config));

    await this.#run('expert', 'install', EXPERTS, '--activate', '--grant');
    // A high-risk expert is only ever activated by name.
    await this.#run('expert', 'activate', 'notice');
  }

  #run(...args) {
    return promisify(execFile)(process.execPath, [SKILLMOE, ...args], this.#options);
  }

  /** Resolves to the process id, once both platforms are connected. */
  async start() {
    this.#gateway = spawn(process.execPath, [SKILLMOE, 'start'], this.#options);
    const { pid, stderr } = this.#gateway;
    stderr.setEncoding('utf8').on('data', (text) => {
      this.log += text;
    });

    await until(
      async () => {
        const contact = JSON.parse(read(join(this.#home, 'gateway.json')) || '{}');
        return contact.pid === pid && (await fetch(`${contact.url}/readyz`)).ok;
      },
      () => 'The gateway did not start.',
    );
    return pid;
  }

  async stop(signal) {
    this.#gateway.kill(signal);
    await once(this.#gateway, 'close');
    return this.#gateway.pid;
  }

  /** The sales expert stops halfway until `letGo`, so the story is the same on a machine of any speed. */
  hold() {
    mkdirSync(this.#hold);
  }

  /** Each run that has stopped leaves a file in the folder. */
  untilHeld(runs) {
    return until(() => readdirSync(this.#hold).length >= runs);
  }

  letGo() {
    rmSync(this.#hold, { recursive: true });
  }

  get notice() {
    return read(join(this.#board, 'notice.txt'));
  }

  remove() {
    this.#removal.abort();
    rmSync(this.#root, { recursive: true, force: true, maxRetries: 5 });
  }
}

function read(file) {
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
}
