import { InputError } from '../config/yaml.ts';
import { type Dialect, initial } from './migrations/001-initial.ts';
import type { Db, Tx } from './schema.ts';

export type Migration = (db: Db, dialect: Dialect) => Promise<void>;

/** In order. A released migration is never changed; a change to the schema is a new one at the end. */
export const MIGRATIONS: Migration[] = [initial];

export interface Migrating {
  migrations?: Migration[];
  /** Called before a store that is in use is changed. If it fails, nothing is. */
  safeguard?(): Promise<void>;
}

/**
 * Brings the schema up to date in one transaction, so that a crash leaves it as it was and two processes
 * cannot both do it. Kysely's own migrator uses no transaction on SQLite.
 */
export async function migrate(
  tx: Tx,
  dialect: Dialect,
  { migrations = MIGRATIONS, safeguard }: Migrating = {},
): Promise<void> {
  await tx.schema
    .createTable('migrations')
    .ifNotExists()
    .addColumn('number', 'integer', (column) => column.primaryKey())
    .addColumn('applied_at', 'bigint')
    .execute();

  const done = (await tx.selectFrom('migrations').select('number').execute()).length;
  if (done > migrations.length) throw newerStore(done, migrations.length, dialect);
  if (done > 0 && done < migrations.length) await safeguard?.();

  for (const [index, migration] of migrations.entries()) {
    if (index < done) continue;
    await migration(tx, dialect);
    await tx
      .insertInto('migrations')
      .values({ number: index + 1, applied_at: Date.now() })
      .execute();
  }
}

export async function createdAt(db: Db): Promise<number> {
  const first = db.selectFrom('migrations').select('applied_at').where('number', '=', 1);
  return (await first.executeTakeFirstOrThrow()).applied_at;
}

export function newerStore(version: number, known: number, dialect: Dialect): InputError {
  return new InputError(
    `The store was written by a newer SkillMoE: its schema is ${version}, and this one knows ${known}. ` +
      "Upgrade, or go back with `skillmoe restore` and the before-migration file in the home's backups folder" +
      (dialect === 'postgres' ? ', once `database` names a new, empty database.' : '.'),
  );
}
