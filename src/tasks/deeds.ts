import { oneLine } from '../contracts/text.ts';
import { fromJson } from '../store/json.ts';
import type { Db } from '../store/schema.ts';
import { nameOf } from './cut-off.ts';
import type { Run } from './runs.ts';

/** What a run, and the attempts that it reworks, did outside the workspace. */
export async function doneOutside(db: Db, { task, number, reworks }: Run): Promise<string[]> {
  const steps = await db
    .selectFrom('ledger')
    .innerJoin('runs', 'runs.id', 'ledger.run_id')
    .select(['tool', 'input', 'output'])
    .where('runs.task_id', '=', task)
    .where('runs.number', '>=', number - reworks)
    .where('effect', '=', 'outside')
    .where('ok', '=', 1)
    .orderBy('ledger.id')
    .execute();

  return steps.map((step) => {
    // A command says best what it did. Any other tool says so in its first line.
    const name = nameOf(step);
    const [said] =
      name === step.tool && !Array.isArray(fromJson(step.input)) ? (step.output ?? '').split('\n') : [];
    return oneLine(said ? `${name}: ${said}` : name, 160).replaceAll('`', "'");
  });
}
