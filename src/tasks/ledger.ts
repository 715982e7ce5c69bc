// The host's own record of each tool call: the intent before it, the outcome after.

import { type Redact, redactAll } from '../config/secrets.ts';
import type { Step } from '../contracts/executor.ts';
import type { Effect, Entry, ToolResult } from '../contracts/tool.ts';
import { fromJson, toJson } from '../store/json.ts';
import { ownedBy } from '../store/owner.ts';
import type { Db, Tx } from '../store/schema.ts';
import type { Lease } from './lease.ts';
import type { Run } from './runs.ts';

/** Does a step once. If the ledger already has its outcome, from before a crash, that is the answer. */
export async function record(
  lease: Lease,
  redact: Redact,
  step: Step,
  effect: Effect,
  work: () => Promise<ToolResult>,
): Promise<ToolResult> {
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

  const { ok, text } = await work();
  const output = redact(text);

  await lease.write((tx) =>
    tx
      .updateTable('ledger')
      .set({ ok: ok ? 1 : 0, output, ended_at: Date.now() })
      .where('id', '=', entry.id)
      .execute(),
  );
  return { ok, text: output };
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

export async function actedOutside(db: Db, run: Run): Promise<boolean> {
  const steps = db
    .selectFrom('ledger')
    .select('id')
    .where('run_id', '=', run.id)
    .where('effect', '=', 'outside');
  return (await steps.limit(1).executeTakeFirst()) !== undefined;
}

/** The outside effects that were begun, and whose outcome nobody knows. */
export function unknownEffects(db: Db, run: Run) {
  return db
    .selectFrom('ledger')
    .select(['id', 'step_id', 'tool'])
    .where('run_id', '=', run.id)
    .where('effect', '=', 'outside')
    .where('ok', 'is', null)
    .execute();
}

/** A person has chosen to do those steps again. Their entries stay, under other names, for the audit. */
export async function writeOffUnknown(tx: Tx, run: Run): Promise<void> {
  for (const { id, step_id } of await unknownEffects(tx, run)) {
    await tx
      .updateTable('ledger')
      .set({ step_id: `${step_id}~${id}`, ok: 0, output: 'The outcome is unknown.', ended_at: Date.now() })
      .where('id', '=', id)
      .execute();
  }
}
