// The host's own record of each tool call: the intent before it, the outcome after.

import { type Redact, redactAll } from '../../config/secrets.ts';
import type { Step } from '../../contracts/executor.ts';
import type { Effect, Entry, ToolResult } from '../../contracts/tool.ts';
import { fromJson, toJson } from '../../store/json.ts';
import { ownedBy } from '../../store/owner.ts';
import type { Db, Tx } from '../../store/schema.ts';
import type { Done } from '../../tools/call.ts';
import type { Lease } from '../runner/lease.ts';
import type { Run } from '../runs.ts';

/** Does a step once. If the ledger already has its outcome, from before a crash, that is the answer. */
export async function record(
  lease: Lease,
  redact: Redact,
  step: Step,
  effect: Effect,
  work: () => Promise<Done>,
): Promise<Done> {
  const entry = await lease.write(async (tx, run) => {
    const columns = ['id', 'ok', 'output'] as const;
    const known = tx
      .selectFrom('ledger')
      .select(columns)
      .where('run_id', '=', run.id)
      .where('step_id', '=', step.id);
    const input = toJson(redactAll(step.input ?? null, redact));
    const intent = {
      ...ownedBy(run.origin),
      run_id: run.id,
      step_id: step.id,
      tool: step.tool,
      effect,
      input,
    };

    return (
      (await known.executeTakeFirst()) ??
      (await tx.insertInto('ledger').values(intent).returning(columns).executeTakeFirstOrThrow())
    );
  });
  if (entry.ok !== null) return { ok: entry.ok === 1, text: entry.output ?? '' };

  const { ok, text: output, refused, need, readBack } = redactAll(await work(), redact);
  const read_back = readBack && toJson(readBack);

  await lease.write((tx) =>
    tx
      .updateTable('ledger')
      .set({ ok: ok ? 1 : 0, output, refused: refused ? 1 : 0, read_back, ended_at: Date.now() })
      .where('id', '=', entry.id)
      .execute(),
  );
  return { ok, text: output, need };
}

/** Keeps what an agent says that it did. */
export async function recordClaim(
  lease: Lease,
  redact: Redact,
  { id, tool, input }: Step,
  effect: Effect,
  { ok, text }: ToolResult,
): Promise<void> {
  await lease.write((tx, run) =>
    tx
      .insertInto('ledger')
      .values({
        ...ownedBy(run.origin),
        run_id: run.id,
        step_id: id,
        tool,
        effect,
        input: toJson(redactAll(input ?? null, redact)),
        ok: ok ? 1 : 0,
        output: redact(text),
        self_reported: 1,
        ended_at: Date.now(),
      })
      .execute(),
  );
}

export async function entriesOf(db: Db, { task, number, reworks }: Run): Promise<Entry[]> {
  const rows = await db
    .selectFrom('ledger')
    .innerJoin('runs', 'runs.id', 'ledger.run_id')
    .selectAll('ledger')
    .select('runs.number')
    .where('runs.task_id', '=', task)
    .orderBy('ledger.id')
    .execute();

  return rows.map((row) => ({
    tool: row.tool,
    effect: row.effect,
    input: fromJson(row.input),
    result: row.ok === null ? undefined : { ok: row.ok === 1, text: row.output ?? '' },
    refused: row.refused === 1,
    readBack: row.read_back ? fromJson(row.read_back) : undefined,
    selfReported: row.self_reported === 1,
    earlier: row.number < number - reworks,
  }));
}

/** The results of the run's outside steps, by step. */
export async function outcomesOf(db: Db, run: Run): Promise<Map<string, ToolResult>> {
  const rows = await outsideSteps(db, run).where('ok', 'is not', null).execute();
  return new Map(rows.map(({ step_id, ok, output }) => [step_id, { ok: ok === 1, text: output ?? '' }]));
}

/** A step that failed may still have done part of its work. Only one that was refused did nothing. */
export async function hasActedOutside(db: Db, run: Run): Promise<boolean> {
  return Boolean(await outsideSteps(db, run).where('refused', '=', 0).executeTakeFirst());
}

export async function hasBegun(db: Db, { id }: Run): Promise<boolean> {
  const first = (table: 'ledger' | 'transcripts') =>
    db.selectFrom(table).select('id').where('run_id', '=', id).limit(1).executeTakeFirst();
  return Boolean((await first('transcripts')) ?? (await first('ledger')));
}

/** Lets a step be done anew. Its entry stays, under another name, for the audit. */
export async function reopenStep(tx: Tx, run: Run, step: string): Promise<void> {
  await tx
    .updateTable('ledger')
    .set({ step_id: `${step}~${run.epoch}` })
    .where('run_id', '=', run.id)
    .where('step_id', '=', step)
    .execute();
}

export function outsideSteps(db: Db, run: Run) {
  return db
    .selectFrom('ledger')
    .select(['id', 'step_id', 'tool', 'input', 'ok', 'output'])
    .where('run_id', '=', run.id)
    .where('effect', '=', 'outside')
    .orderBy('id');
}
