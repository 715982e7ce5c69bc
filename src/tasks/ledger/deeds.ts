import { oneLine } from '../../contracts/text.ts';
import { fromJson } from '../../store/json.ts';
import type { Db } from '../../store/schema.ts';
import type { Run } from '../runs.ts';
import { nameOfStep } from './cut-off.ts';

/** What a run, and the attempts that it reworks, did outside the workspace. */
export async function doneOutside(db: Db, run: Run): Promise<string[]> {
  const steps = await stepsOutside(db, run).where('ok', '=', 1).execute();

  return steps.map((step) => {
    // A command says best what it did. Any other tool says so in its first line.
    const name = nameOfStep(step);
    const [said] =
      name === step.tool && !Array.isArray(fromJson(step.input)) ? (step.output ?? '').split('\n') : [];
    return oneLine(said ? `${name}: ${said}` : name, 160).replaceAll('`', "'");
  });
}

/** What they began there, and never heard the end of. */
export async function cutOffOutside(db: Db, run: Run): Promise<string[]> {
  const steps = await stepsOutside(db, run).where('ok', 'is', null).execute();
  return steps.map((step) => oneLine(nameOfStep(step), 160).replaceAll('`', "'"));
}

function stepsOutside(db: Db, { task, since }: Run) {
  return db
    .selectFrom('ledger')
    .innerJoin('runs', 'runs.id', 'ledger.run_id')
    .select(['tool', 'input', 'output'])
    .where('runs.task_id', '=', task)
    .where('runs.number', '>=', since)
    .where('effect', '=', 'outside')
    .orderBy('ledger.id');
}
