// Requests whose expert was confirmed or corrected. They come from every scope, so they are used for scores and nothing else.

import type { Origin } from '../contracts/task.ts';
import { oneLine } from '../contracts/text.ts';
import { termsOf } from '../memory/terms.ts';
import { audit } from '../roster/audit.ts';
import { ownedBy } from '../store/owner.ts';
import type { Db, Schema } from '../store/schema.ts';

export interface Example {
  origin: Origin;
  task: number;
  expert: string;
  text: string;
  kind: Schema['routing_examples']['kind'];
}

export const MOST_FOR_AN_EXPERT = 100;
const LONGEST = 300;
/** "Do it" and "again" mean nothing without their conversation. */
const FEWEST_TERMS = 3;

/** The same words belong to one expert, and the latest word on them stands. */
export async function learn(db: Db, { origin, task, expert, kind, ...example }: Example): Promise<void> {
  const text = oneLine(example.text, LONGEST);
  if (!origin.address || termsOf(text).length < FEWEST_TERMS) return;

  const known = await db
    .selectFrom('routing_examples')
    .select('expert')
    .where('text', '=', text)
    .executeTakeFirst();
  if (known?.expert === expert) return;

  await db.deleteFrom('routing_examples').where('text', '=', text).execute();
  await db
    .insertInto('routing_examples')
    .values({ ...ownedBy(origin), task_id: task, expert, text, kind })
    .onConflict((conflict) => conflict.doNothing())
    .execute();

  const kept = db
    .selectFrom('routing_examples')
    .select('id')
    .where('expert', '=', expert)
    .orderBy('id', 'desc')
    .limit(MOST_FOR_AN_EXPERT);
  await db.deleteFrom('routing_examples').where('expert', '=', expert).where('id', 'not in', kept).execute();
}

/** Returns how many there were. */
export async function forget(db: Db, { expert, task }: { expert: string; task?: number }): Promise<number> {
  const all = db.deleteFrom('routing_examples').where('expert', '=', expert);
  return (await (task ? all.where('task_id', '=', task) : all).returning('id').execute()).length;
}

/** An admin's `forget`, which is audited. */
export async function forgetFor(
  db: Db,
  expert: string,
  task: number | undefined,
  actor: string,
): Promise<number> {
  const forgotten = await forget(db, { expert, task });
  if (forgotten > 0)
    await audit(db, { expert, action: 'forget examples', actor, note: task ? `#${task}` : 'all' });
  return forgotten;
}

/** Oldest first. */
export function learntExamples(db: Db, expert?: string) {
  const all = db
    .selectFrom('routing_examples')
    .select(['id', 'expert', 'task_id as task', 'kind', 'text'])
    .orderBy('id');
  return (expert ? all.where('expert', '=', expert) : all).execute();
}

/** Changes whenever they do, since ids are never reused. */
export async function learntStamp(db: Db): Promise<string> {
  const { count, last } = await db
    .selectFrom('routing_examples')
    .select(({ fn }) => [fn.countAll().as('count'), fn.max('id').as('last')])
    .executeTakeFirstOrThrow();
  return `${count}/${last}`;
}
