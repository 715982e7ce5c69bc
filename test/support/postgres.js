// A PostgreSQL server of the test's own, on a Unix socket.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { folder } from './gateway.js';
import { until } from './until.js';

const DEBIAN = '/usr/lib/postgresql';
const NOBODY = 65_534;

const programs = [
  ...process.env.PATH.split(':'),
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : []),
].find((place) => existsSync(join(place, 'initdb')));

export const noPostgres = programs === undefined;

export async function startPostgres() {
  const host = folder();
  const data = join(host, 'data');

  // It refuses to run as root.
  const options = {
    cwd: host,
    env: {},
    stdio: 'ignore',
    ...(process.getuid() === 0 && { uid: NOBODY, gid: NOBODY }),
  };
  if (options.uid) chmodSync(host, 0o777);

  execFileSync(
    join(programs, 'initdb'),
    ['-D', data, '-U', 'test', '-A', 'trust', '-E', 'UTF8', '--no-sync'],
    options,
  );
  const server = spawn(join(programs, 'postgres'), ['-D', data, '-k', host, '-h', '', '-F'], options);
  const closed = once(server, 'close');

  const pool = new pg.Pool({ host, port: 5432, user: 'test', database: 'postgres' });
  const db = new Kysely({ dialect: new PostgresDialect({ pool }) });

  onTestFinished(async () => {
    await db.destroy();
    server.kill('SIGTERM');
    await closed;
  });

  await until(() => sql`select 1`.execute(db).catch(() => false));
  return db;
}
