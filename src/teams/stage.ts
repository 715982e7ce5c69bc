import type { Brief } from '../contracts/brief.ts';
import type { Plan, Teamwork } from '../contracts/plan.ts';
import { fromJson } from '../store/json.ts';
import type { Db } from '../store/schema.ts';
import type { Run } from '../tasks/runs.ts';
import { requestsOf } from '../tasks/steering.ts';
import { layOut, type Place } from './board.ts';
import { historyOf } from './history.ts';

/** A plan's run, and all that follows from its rows. */
export interface Stage {
  run: Run;
  teamwork: Teamwork;
  plan: Plan;
  board: Place[];
  /** What every step is told of the circumstances. */
  brief: Brief;
  /** All that the team has been asked, in order. */
  requests: string[];
}

export async function stageOf(db: Db, run: Run): Promise<Stage> {
  const { team: teamwork } = run;
  if (!teamwork?.plan) throw new Error(`run ${run.id} has no plan`);

  const { plan } = teamwork;
  const board = layOut(plan, await historyOf(db, run, plan), teamwork);
  return { run, teamwork, plan, board, brief: await briefOf(db, run), requests: await requestsOf(db, run) };
}

/** A follow-up's own brief recalls the merged result, which would show each step the others' work. Its limits hold. */
async function briefOf(db: Db, { task, brief: { limits } }: Run): Promise<Brief> {
  const { brief } = await db
    .selectFrom('runs')
    .select('brief')
    .where('task_id', '=', task)
    .where('routed_by', '!=', 'follow-up')
    .orderBy('id', 'desc')
    .executeTakeFirstOrThrow();
  return { ...fromJson(brief), limits };
}
