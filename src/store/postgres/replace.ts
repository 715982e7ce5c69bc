// Puts a SQLite store's contents in the place of a PostgreSQL store's, in one transaction. A process that starts
// meanwhile waits for it.

import { sql } from 'kysely';
import { shownUrl } from '../../config/secrets.ts';
import { InputError } from '../../config/yaml.ts';
import { SILENT_MS } from '../../contracts/crew.ts';
import { carriedTables, copyRows, holdsRows, OF_PROCESSES } from '../backup/copy.ts';
import { LAST_IDS, skipIds } from '../backup/ids.ts';
import type { Db } from '../schema.ts';
import type { Store } from '../store.ts';
import { allowPauses } from './driver.ts';
import { JOBS } from './queue.ts';

/** The same database, under a name that tells this process's connections from those of any other. */
export function asRestorer(url: string): string {
  return `${url}${url.includes('?') ? '&' : '?'}application_name=restore`;
}

/** `safeguard` is called if `to` holds anything. If it fails, nothing is changed. */
export async function replace(from: Store, to: Store, url: string, safeguard: () => Promise<void>) {
  const tables = await carriedTables(from.db);
  const { rows: lastIds } = await LAST_IDS.sqlite.execute(from.db);

  await to.transaction(async (tx) => {
    await allowPauses(tx);
    await refuseIfInUse(tx, url);
    if (await holdsRows(tx, tables)) await safeguard();

    await sql`truncate ${sql.join([...tables, ...OF_PROCESSES, JOBS].map(sql.table))}`.execute(tx);

    // A new job that waits would be overtaken in its key. One that was put off is put off again by its handler.
    for (const job of await from.queue.pending(from.db))
      await to.queue.enqueue(tx, job.key ? { ...job, delayMs: 0 } : job);

    await copyRows(from.db, tx, tables);
    await skipIds(tx, 'postgres', lastIds, tables);
    await sql`analyze ${sql.join(tables.map(sql.table))}`.execute(tx);
  });
}

/** One that is frozen still has its connections, and one that has just lost them is still in the crew. */
async function refuseIfInUse(db: Db, url: string): Promise<void> {
  const { rows } = await sql<{ host: string }>`
    select coalesce(host(client_addr), 'an unknown address') as host from pg_stat_activity
    where datname = current_database() and application_name like 'skillmoe%'
    union select host from crew where seen_at > ${Date.now() - SILENT_MS}`.execute(db);
  if (rows.length === 0) return;

  throw new InputError(
    `SkillMoE is working on ${shownUrl(url)}, from ${rows.map(({ host }) => host).join(', ')}. ` +
      `Stop every gateway and worker first; one that was killed counts for ${SILENT_MS / 1000} seconds. Nothing was changed.`,
  );
}
