import { statfs } from 'node:fs/promises';
import { sql } from 'kysely';
import { shownUrl } from '../../config/secrets.ts';
import { messageOf } from '../../contracts/text.ts';
import { MEGABYTE } from '../../contracts/units.ts';
import type { Db } from '../../store/schema.ts';
import { isUnmoved, MOVE } from '../../store/unmoved.ts';
import { type Check, fail, ok, type Patient, type Result, warn } from './check.ts';

const LOW_MEGABYTES = 200;

export const checkStore: Check = async (patient) => {
  const { home, config, w } = patient;
  const { bavail, bsize } = await statfs(home.root);
  const megabytes = Math.floor((bavail * bsize) / MEGABYTE);

  return [
    config.database ? await checkPostgres(config.database, patient) : await checkSqlite(patient),
    ...(megabytes < LOW_MEGABYTES ? [warn(w.doctor.store.full(megabytes))] : []),
  ];
};

/** Opening it has checked its encoding, and has made the tables and the queue's schema if they were missing. */
async function checkPostgres(url: string, { core, home, w }: Patient): Promise<Result> {
  if (core instanceof Error) return fail(w.doctor.store.unreached(core.message));
  if (await isUnmoved(core.store, home)) return warn(w.doctor.store.unmoved(home.database, MOVE));
  return ok(w.doctor.store.shared(shownUrl(url)));
}

async function checkSqlite({ core, home, w }: Patient): Promise<Result> {
  const damage = core instanceof Error ? core.message : await damageIn(core.store.db).catch(messageOf);
  return damage ? fail(w.doctor.store.unopened(home.database, damage)) : ok(w.doctor.store.ok(home.database));
}

async function damageIn(db: Db): Promise<string | undefined> {
  const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(db);
  return rows.find((row) => row.quick_check !== 'ok')?.quick_check;
}
