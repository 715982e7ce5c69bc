// How the runs of a plan are related. A plan is a parent task, each step is a task under it, and a step may be a plan.

import type { Reached } from '../models/budgets.ts';
import { totals } from '../models/usage.ts';
import type { Db } from '../store/schema.ts';
import { loadRun, type Run, runsOfPlan } from './runs.ts';

/** Nearest first. */
export async function plansAbove(db: Db, { parent }: Run): Promise<Run[]> {
  const plan = parent && (await loadRun(db, parent));
  return plan ? [plan, ...(await plansAbove(db, plan))] : [];
}

/** Every run that this one set going, at any depth. */
export async function runsUnder(db: Db, run: Run): Promise<Run[]> {
  const runs: Run[] = [];
  for (const step of run.team ? await runsOfPlan(db, run.id) : [])
    runs.push(step, ...(await runsUnder(db, step)));
  return runs;
}

/** Whoever did its work: the run itself or, for a plan, the last run of each expert's task. */
export async function workersOf(db: Db, run: Run): Promise<Run[]> {
  if (!run.team) return [run];

  const runs = (await runsUnder(db, run)).filter(({ team }) => !team);
  return [...new Map(runs.map((each) => [each.task, each])).values()];
}

/** The first allowance of tokens that is used up: the step's own, or that of a plan above it. */
export async function allowanceReached(db: Db, run: Run): Promise<Reached | undefined> {
  const limit = run.duty?.tokens;
  if (limit && run.parent) {
    const own = (await runsOfPlan(db, run.parent)).filter(({ task }) => task === run.task);
    if ((await tokensOf(db, own)) >= limit) return { budget: 'step', unit: 'tokens', limit };
  }

  for (const plan of [run, ...(await plansAbove(db, run))]) {
    const limit = plan.team?.plan?.bounds.tokens;
    if (limit && (await tokensOf(db, await runsUnder(db, plan))) >= limit)
      return { budget: 'plan', unit: 'tokens', limit };
  }
  return undefined;
}

async function tokensOf(db: Db, runs: Run[]): Promise<number> {
  const [first] = runs;
  if (!first) return 0;

  const ids = runs.map(({ id }) => id);
  const spent = totals(db).where('task_id', '=', first.root).where('run_id', 'in', ids);
  return Number((await spent.executeTakeFirstOrThrow()).tokens);
}
