import { Migrator } from 'kysely';
import { type Dialect, initial } from './migrations/001-initial.ts';
import type { Db } from './schema.ts';

/** A released migration never changes; a new one is added at the end. */
const MIGRATIONS = { '001-initial': initial };

/** Brings a store up to date in one transaction, so a crash leaves it as it was. */
export async function migrate(db: Db, dialect: Dialect): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(MIGRATIONS).map(([name, step]) => [
      name,
      { up: (tx: Parameters<typeof step>[0]) => step(tx, dialect) },
    ]),
  );

  await db.transaction().execute(async (tx) => {
    const migrator = new Migrator({ db: tx, provider: { getMigrations: async () => migrations } });
    const { error } = await migrator.migrateToLatest();
    if (error) throw error;
  });
}
