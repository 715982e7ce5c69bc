// Outside steps that were begun, and whose outcome nobody knows.

import { z } from 'zod';
import { oneLine } from '../../contracts/text.ts';
import { WORDS } from '../../outbox/wording.ts';
import { fromJson, type Json } from '../../store/json.ts';
import type { Db, Tx } from '../../store/schema.ts';
import { workersOf } from '../family.ts';
import type { Run } from '../runs.ts';
import { isWorking } from '../states.ts';
import { outsideSteps, reopenStep } from './ledger.ts';

const withCommand = z.object({ command: z.string() });

const UNKNOWN =
  'The gateway restarted during this call, and its outcome is unknown. Find out by reading whether it took effect, and do not repeat it unless you are asked to. If you cannot tell, say so.';

export function unknownEffects(db: Db, run: Run) {
  return outsideSteps(db, run).where('ok', 'is', null).execute();
}

/** A step as a person knows it: by its command, if it has one. */
export function nameOfStep({ tool, input }: { tool: string; input: Json<unknown> }): string {
  return oneLine(withCommand.safeParse(fromJson(input)).data?.command.replaceAll('`', "'") ?? tool, 200);
}

/** Adds to a run's ending that an outside step was under way. */
export async function withCutOff(db: Db, run: Run, ending: string): Promise<string> {
  const working = (await workersOf(db, run)).filter(({ state }) => isWorking(state));
  const [unknown] = (await Promise.all(working.map((each) => unknownEffects(db, each)))).flat();
  return unknown ? `${WORDS[run.origin.language].task.cutOff(nameOfStep(unknown))} ${ending}`.trim() : ending;
}

/** Whether some run of the task was cut off in an outside step. */
export async function leftUnknown(db: Db, { task }: Run): Promise<boolean> {
  const step = await db
    .selectFrom('ledger')
    .select('id')
    .where('run_id', 'in', db.selectFrom('runs').select('id').where('task_id', '=', task))
    .where('effect', '=', 'outside')
    .where(({ eb, or }) => or([eb('ok', 'is', null), eb('output', '=', UNKNOWN)]))
    .executeTakeFirst();
  return step !== undefined;
}

/**
 * Closes the steps whose outcome is unknown, and ends the approvals that they had. The expert is then told so, unless
 * a person has chosen to have them done `again`.
 */
export async function writeOffUnknown(tx: Tx, run: Run, again: boolean): Promise<void> {
  for (const { id, step_id } of await unknownEffects(tx, run)) {
    await tx
      .updateTable('ledger')
      .set({ ok: 0, output: UNKNOWN, ended_at: Date.now() })
      .where('id', '=', id)
      .execute();
    if (again) await reopenStep(tx, run, step_id);
  }
  await tx
    .updateTable('asks')
    .set({ state: 'spent' })
    .where('run_id', '=', run.id)
    .where('state', '=', 'approved')
    .execute();
}
