// What runs have asked of people: an answer, an approval or a grant. An ask is stored before anyone sees it, and is
// settled once, so no click can come too early or count twice.

import type { Selectable } from 'kysely';
import type { Outbox } from '../../outbox/outbox.ts';
import { WORDS } from '../../outbox/wording.ts';
import { fromJson, toJson } from '../../store/json.ts';
import { ownedBy } from '../../store/owner.ts';
import type { AsksTable, Db, Request, Tx } from '../../store/schema.ts';
import type { Run } from '../runs.ts';

export type Ask = ReturnType<typeof toAsk>;

interface Settlement {
  state: Exclude<AsksTable['state'], 'open'>;
  /** As `PLATFORM:USER`. */
  by?: string;
  /** What the ask's messages say from now on. */
  words: string;
  reason?: string;
}

/** Thrown through an executor to park its run. */
export class Parked extends Error {
  constructor(readonly request: Request) {
    super('the run must wait for a person');
  }
}

export async function addAsk(tx: Tx, run: Run, request: Request, expiresAt: number): Promise<Ask> {
  const row = await tx
    .insertInto('asks')
    .values({
      ...ownedBy(run.origin),
      task_id: run.root,
      run_id: run.id,
      request: toJson(request),
      state: 'open',
      expires_at: expiresAt,
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  return toAsk(row);
}

/** Does nothing to an ask that is already settled. Every message that showed it loses its buttons. */
export async function settleAsk(
  tx: Tx,
  outbox: Outbox,
  id: number,
  { state, by, words, reason }: Settlement,
) {
  const settled = await tx
    .updateTable('asks')
    .set({ state, settled_by: by, outcome: words, reason })
    .where('id', '=', id)
    .where('state', '=', 'open')
    .returning('id')
    .executeTakeFirst();
  if (settled) await outbox.reviseAsk(tx, id, { footer: words, buttons: [] });
}

/** The run has moved on without a decision: it was stopped, or was told something more. */
export async function leaveAsk(
  tx: Tx,
  outbox: Outbox,
  { wait, origin }: Run,
  resumed: boolean,
): Promise<void> {
  if (!wait?.ask) return;

  const w = WORDS[origin.language].ask;
  const answered = resumed && wait.for === 'answer';
  await settleAsk(
    tx,
    outbox,
    wait.ask,
    answered ? { state: 'answered', words: w.answered } : { state: 'withdrawn', words: w.withdrawn },
  );
}

export async function loadAsk(db: Db, id: number): Promise<Ask | undefined> {
  const row = await db.selectFrom('asks').selectAll().where('id', '=', id).executeTakeFirst();
  return row && toAsk(row);
}

/** Newest first. */
export async function asksOfTask(db: Db, task: number): Promise<Ask[]> {
  const rows = await db
    .selectFrom('asks')
    .selectAll()
    .where('task_id', '=', task)
    .orderBy('id', 'desc')
    .execute();
  return rows.map(toAsk);
}

/** Those of the run, and of the attempts that it reworks. The other steps of its plan have their own. */
export async function asksOfRequest(db: Db, { task, root, number, reworks }: Run): Promise<Ask[]> {
  const attempts = db
    .selectFrom('runs')
    .select('id')
    .where('task_id', '=', task)
    .where('number', '>=', number - reworks);
  const asks = db.selectFrom('asks').selectAll().where('task_id', '=', root).where('run_id', 'in', attempts);

  return (await asks.orderBy('id', 'desc').execute()).map(toAsk);
}

/** It takes a yes or a no, where a question takes words. */
export function isDecision({ request }: Ask): boolean {
  return request.for !== 'answer';
}

function toAsk(row: Selectable<AsksTable>) {
  return {
    id: row.id,
    task: row.task_id,
    run: row.run_id,
    request: fromJson(row.request),
    state: row.state,
    outcome: row.outcome ?? '',
    reason: row.reason,
    createdAt: row.created_at,
    expiresAt: row.expires_at,
  };
}
