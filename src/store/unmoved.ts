// Setting `database` moves nothing, and a home's history would then seem to be lost.

import type { Home } from '../config/home.ts';
import { reading } from './sqlite/file.ts';
import type { Store } from './store.ts';

export const MOVE = 'skillmoe restore --resume "$(skillmoe backup --sqlite)"';

export function howToMove(home: Home): string {
  return `The database has no tasks, but ${home.database} has. To move them, stop SkillMoE and run: ${MOVE}`;
}

export async function isUnmoved({ db, isShared }: Store, home: Home): Promise<boolean> {
  if (!isShared || !sqliteHasTasks(home)) return false;
  return !(await db.selectFrom('tasks').select('id').limit(1).executeTakeFirst());
}

export function sqliteHasTasks(home: Home): boolean {
  try {
    return reading(home.database, (store) => store.prepare('select 1 from tasks').get() !== undefined);
  } catch {
    // Usually there is no such file.
    return false;
  }
}
