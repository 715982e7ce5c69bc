// PostgreSQL on loopback. The `postgres` project starts one server, and there every installation gets a database on it.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { pino } from 'pino';
import { until } from './until.js';

const DEBIAN = '/usr/lib/postgresql';
const NOBODY = 65_534;
export const PASSWORD = 'dummy-database-password';
/** Copying this database is quicker than making the tables again. */
export const EMPTY_STORE = 'empty_store';

function program(name) {
  const places = [
    ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : []),
    ...process.env.PATH.split(':'),
  ];
  const place = places.find((each) => existsSync(join(each, 'initdb')));
  if (!place) throw new Error('These tests need PostgreSQL. On Debian: apt install postgresql');
  return join(place, name);
}

export class Postgres {
  /** Unless it is `durable`, it does not wait for the disk. */
  static async start({ durable = false } = {}) {
    const server = new Postgres();
    const folder = mkdtempSync(join(tmpdir(), 'skillmoe-postgres-'));
    const port = await freePort();

    // It refuses to run as root.
    const user = process.getuid() === 0 && { uid: NOBODY, gid: NOBODY };
    if (user) chmodSync(folder, 0o777);
    writeFileSync(join(folder, 'password'), PASSWORD);

    const options = { cwd: folder, env: {}, stdio: 'ignore', ...user };
    // Most servers sort text by a language, and not by its bytes.
    const init =
      '-D data -U test -A scram-sha-256 --pwfile password -E UTF8 --no-sync --locale-provider icu --icu-locale en';
    execFileSync(program('initdb'), init.split(' '), options);

    const flags = `-D data -h 127.0.0.1 -p ${port} -k ${folder} -N 300${durable ? '' : ' -F'}`.split(' ');
    Object.assign(server, { folder, options, flags, url: `postgres://test:${PASSWORD}@127.0.0.1:${port}` });
    return server.up();
  }

  async up() {
    this.process = spawn(program('postgres'), this.flags, this.options);
    this.closed = once(this.process, 'close');

    await until(() => rowsOf(`${this.url}/postgres`, 'select 1').catch(() => false));
    return this;
  }

  /** SIGINT ends it in good order, and SIGQUIT as a crash does. */
  async down(signal = 'SIGINT') {
    this.process.kill(signal);
    await this.closed;
  }

  async remove() {
    await this.down('SIGQUIT');
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Makes a database on the server, empty or a copy of `template`, and gives its URL. */
export function createDatabase(server, template = 'template1') {
  const name = `test_${Math.random().toString(36).slice(2)}`;
  const statement = `create database ${name} template ${template}`;

  execFileSync(program('psql'), ['-X', `${server}/postgres`, '-c', statement], { env: {} });
  return `${server}/${name}`;
}

export async function rowsOf(connectionString, query, values) {
  const client = new pg.Client({ connectionString }).on('error', () => {});
  await client.connect();

  try {
    return (await client.query(query, values)).rows;
  } finally {
    await client.end();
  }
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');

  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

export default async function setUpProject({ provide }) {
  const { openPostgres } = await import('../../src/store/postgres/store.ts');
  const server = await Postgres.start();

  await rowsOf(`${server.url}/postgres`, `create database ${EMPTY_STORE}`);
  await (await openPostgres(`${server.url}/${EMPTY_STORE}`, pino({ level: 'silent' }))).close();

  provide('postgres', server.url);
  return () => server.remove();
}
