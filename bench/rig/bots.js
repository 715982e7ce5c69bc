// The bots that are compared. Each is a process of its own on platforms of its own, and has `start`, `stop` and `pid`.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import Database from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { openHome } from '../../src/config/home.ts';
import { folder, Installation, ROOT } from '../../test/support/gateway.js';
import { says, startModel } from '../../test/support/model.js';
import { BOTH, openPlatforms } from './platforms.js';

const configOf = (platforms) => Object.assign({}, ...platforms.map(({ config }) => config));

/** The built product, as `skillmoe start` runs it, in a copy of `home`. Its model answers at once. */
export async function ours({ home }, { on = BOTH, limits = {} } = {}) {
  const platforms = await openPlatforms(on, limits);
  const model = await forgetfulModel();
  const access = {
    admins: platforms.map((platform) => `${platform.name}:${platform.person('admin')}`),
    allow: platforms.map(({ name, organisation }) => `${name}:${organisation}`),
  };

  const config = {
    ...configOf(platforms),
    ...model.config,
    access,
    limits,
    language: 'en',
    sandbox: 'required',
  };
  const gateway = Object.assign(
    new Installation(config, { NODE_OPTIONS: process.env.SKILLMOE_BENCH_NODE_OPTIONS }),
    { platforms, model },
  );

  await copyHome(home, gateway.home);
  return gateway;
}

/** The store and the saved index. A gateway may be running there. */
export async function copyHome(source, target) {
  const [from, to] = [source, target].map(openHome);
  const database = new Database(from.database);

  await database.backup(to.database);
  database.close();
  cpSync(from.routing, to.routing);
}

/** The tests' model keeps every request, which over thousands of tasks would fill the memory. */
async function forgetfulModel() {
  const model = await startModel({
    expert() {
      model.mock.clearRequests();
      for (const requests of Object.values(model.requests)) requests.length = 0;
      return says('Done.');
    },
  });
  return model;
}

export const floor = () => peer('floor.cjs', BOTH);
export const chatSdk = () => peer('chat-sdk.js', ['slack']);

async function peer(script, on) {
  const platforms = await openPlatforms(on);
  const args = [join(ROOT, 'bench/peers', script), JSON.stringify(configOf(platforms))];
  const cwd = folder();
  let child;
  onTestFinished(() => void child?.kill('SIGKILL'));

  return {
    platforms,

    async start() {
      child = spawn(process.execPath, args, { cwd, env: {}, stdio: ['ignore', 'pipe', 'inherit'] });
      for await (const line of createInterface(child.stdout))
        if (line === 'ready') return Object.assign(this, { pid: child.pid });
      throw new Error(`${script} ended before it was ready.`);
    },

    async stop() {
      child.kill();
      await once(child, 'exit');
    },
  };
}
