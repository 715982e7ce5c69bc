import { InputError } from '../config/yaml.ts';
import { type Dialect, initial } from './migrations/001-initial.ts';
import type { Db } from './schema.ts';

/** In order. A released migration is never changed; a change to the schema is a new one at the end. */
const MIGRATIONS: ((db: Db, dialect: Dialect) => Promise<void>)[] = [initial];

/**
 * Brings the schema up to date in one transaction, so that a crash leaves it as it was and two processes
 * cannot both do it. Kysely's own migrator uses no transaction on SQLite.
 */
export async function migrate(db: Db, dialect: Dialect): Promise<void> {
  await db.transaction().execute(async (tx) => {
    await tx.schema
      .createTable('migrations')
      .ifNotExists()
      .addColumn('number', 'integer', (column) => column.primaryKey())
      .execute();

    const done = (await tx.selectFrom('migrations').select('number').execute()).length;
    if (done > MIGRATIONS.length)
      throw new InputError('The store was written by a newer SkillMoE. Upgrade this one.');

    for (const [index, migration] of MIGRATIONS.entries()) {
      if (index < done) continue;
      await migration(tx, dialect);
      await tx
        .insertInto('migrations')
        .values({ number: index + 1 })
        .execute();
    }
  });
}
