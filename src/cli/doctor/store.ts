import { statfs } from 'node:fs/promises';
import { sql } from 'kysely';
import { messageOf } from '../../contracts/text.ts';
import type { Db } from '../../store/schema.ts';
import { type Check, fail, ok, warn } from './check.ts';

const LOW_MEGABYTES = 200;

export const checkStore: Check = async ({ core, home, w }) => {
  const damage = core instanceof Error ? core.message : await damageIn(core.store.db).catch(messageOf);
  const { bavail, bsize } = await statfs(home.root);
  const megabytes = Math.floor((bavail * bsize) / 2 ** 20);

  return [
    damage ? fail(w.doctor.store.unopened(home.database, damage)) : ok(w.doctor.store.ok(home.database)),
    ...(megabytes < LOW_MEGABYTES ? [warn(w.doctor.store.full(megabytes))] : []),
  ];
};

async function damageIn(db: Db): Promise<string | undefined> {
  const { rows } = await sql<{ quick_check: string }>`pragma quick_check(1)`.execute(db);
  return rows.find((row) => row.quick_check !== 'ok')?.quick_check;
}
