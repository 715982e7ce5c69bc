// What a job's subject is.

import type { Lane } from './queue.ts';
import type { Db } from './schema.ts';

export const TABLES = {
  command: 'inbox',
  turn: 'inbox',
  saved: 'inbox',
  shortcut: 'runs',
  run: 'runs',
  agent: 'runs',
  plan: 'runs',
  alarm: 'runs',
  schedule: 'schedules',
  expiry: 'asks',
  memory: 'inbox',
  lesson: 'runs',
  evolution: 'runs',
  delivery: 'outbox',
} as const satisfies Record<Lane, string>;

/** The number of the task that a job is about, as people know it. */
export async function taskOfJob(db: Db, lane: Lane, subject: number): Promise<number | undefined> {
  const table = TABLES[lane];
  if (table === 'schedules') return undefined;

  const task = await db
    .selectFrom('tasks')
    .select(['id', 'root_id'])
    .where('id', '=', db.selectFrom(table).select('task_id').where('id', '=', subject))
    .executeTakeFirst();
  return task?.root_id ?? task?.id;
}
