// Reading runs. A task shows its latest run, so most questions about a task are answered with one.

import type { Selectable } from 'kysely';
import { Refusal } from '../outbox/wording.ts';
import { fromJson } from '../store/json.ts';
import type { Db, RunsTable, TasksTable } from '../store/schema.ts';
import { isWorking, OPEN_STATES } from './states.ts';

export type Run = ReturnType<typeof toRun>;

interface TaskFilter {
  id?: number;
  scope?: string;
  /** Where it was asked for, followed up or, by a schedule, posted. */
  conversation?: string;
  open?: boolean;
  /** Open, or ended no earlier than this. */
  since?: number;
  /** Leave out shortcuts. */
  experts?: boolean;
  /** Take in the steps of plans, which are otherwise found only by their number. */
  steps?: boolean;
  limit?: number;
}

/** How the log names a run. A plan's steps have the plan's number, so that one search finds them all. */
export function inLog({ root, task, number, expert }: Run) {
  return { task: root, step: task === root ? undefined : task, run: number, expert };
}

export async function loadRun(db: Db, id: number): Promise<Run | undefined> {
  const row = await runs(db).where('runs.id', '=', id).executeTakeFirst();
  return row && toRun(row);
}

export async function previousRun(db: Db, { task, number }: Run): Promise<Run | undefined> {
  const row = await runs(db)
    .where('runs.task_id', '=', task)
    .where('runs.number', '=', number - 1)
    .executeTakeFirst();
  return row && toRun(row);
}

/** The id of the run that this one is a rework of, or its own. */
export async function firstRunOf(db: Db, { task, number, reworks }: Run): Promise<number> {
  const first = db
    .selectFrom('runs')
    .select('id')
    .where('task_id', '=', task)
    .where('number', '=', number - reworks);
  return (await first.executeTakeFirstOrThrow()).id;
}

/** The latest run of each task that fits, most recently begun first. */
export async function latestRuns(
  db: Db,
  { id, scope, conversation, open, since, experts, steps, limit }: TaskFilter,
): Promise<Run[]> {
  let query = runs(db)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('runs as later')
            .select('later.id')
            .whereRef('later.task_id', '=', 'runs.task_id')
            .whereRef('later.number', '>', 'runs.number'),
        ),
      ),
    )
    .orderBy('runs.id', 'desc');

  if (id !== undefined) query = query.where('tasks.id', '=', id);
  // With `is null`, SQLite would go by that column's index, and so read and sort nearly every task.
  else if (!steps) query = query.where(({ fn, lit }) => fn.coalesce('tasks.parent_id', lit(0)), '=', 0);
  if (scope) query = query.where('tasks.scope', '=', scope);
  if (conversation) {
    const spokenOf = db.selectFrom('inbox').select('task_id').where('conversation', '=', conversation);
    const scheduled = db
      .selectFrom('outbox')
      .select('task_id')
      .where('conversation', '=', conversation)
      .where('inbox_id', 'is', null)
      .where('purpose', 'in', ['result', 'question']);
    query = query.where('tasks.id', 'in', spokenOf.union(scheduled));
  }
  if (open) query = query.where('runs.state', 'in', OPEN_STATES);
  if (since) query = query.where(({ fn, val }) => fn.coalesce('runs.ended_at', val(since)), '>=', since);
  if (experts) query = query.where('tasks.kind', '=', 'expert');
  if (limit) query = query.limit(limit);

  return Promise.all((await query.execute()).map((row) => asShown(db, toRun(row))));
}

/** While one of its steps waits for a person, that is how a plan stands. */
async function asShown(db: Db, run: Run): Promise<Run> {
  const step = run.team && isWorking(run.state) && (await stepInFront(db, run.task));
  return step ? { ...run, state: step.state, wait: step.wait, ending: step.ending } : run;
}

/** The step that a root task's thread has been told to attend to. There is one at a time. */
export async function stepInFront(db: Db, root: number): Promise<Run | undefined> {
  return (await parkedSteps(db, root)).find(({ untold }) => !untold);
}

/** Those that wait for a person, oldest first. */
export async function parkedSteps(db: Db, root: number): Promise<Run[]> {
  const rows = await runs(db)
    .where('tasks.root_id', '=', root)
    .where('runs.state', 'in', ['waiting', 'interrupted'])
    .orderBy('runs.id')
    .execute();
  return rows.map(toRun);
}

/** The runs that one run of a plan began, oldest first. */
export async function runsOfPlan(db: Db, run: number): Promise<Run[]> {
  return (await runs(db).where('runs.parent_id', '=', run).orderBy('runs.id').execute()).map(toRun);
}

/** Those of all its runs. */
export async function runsOfSteps(db: Db, task: number): Promise<Run[]> {
  return (await runs(db).where('tasks.parent_id', '=', task).orderBy('runs.id').execute()).map(toRun);
}

export async function latestRun(db: Db, filter: TaskFilter): Promise<Run | undefined> {
  return (await latestRuns(db, { ...filter, limit: 1 }))[0];
}

/** Refuses a number that is no task's. */
export async function currentRun(db: Db, id: number): Promise<Run> {
  const run = await latestRun(db, { id });
  if (!run) throw new Refusal((w) => w.task.unknown(id));
  return run;
}

export async function queuedRuns(db: Db): Promise<number> {
  const query = db.selectFrom('runs').select(({ fn }) => fn.countAll().as('count'));
  return Number((await query.where('state', '=', 'queued').executeTakeFirstOrThrow()).count);
}

function runs(db: Db) {
  return db
    .selectFrom('runs')
    .innerJoin('tasks', 'tasks.id', 'runs.task_id')
    .selectAll('runs')
    .select(['tasks.title', 'tasks.folder', 'tasks.source', 'tasks.trial', 'tasks.root_id', 'tasks.part'])
    .select(['tasks.host', 'tasks.worker', 'tasks.author as requester']);
}

function toRun(
  row: Selectable<RunsTable> &
    Pick<TasksTable, 'title' | 'folder' | 'host' | 'worker' | 'source' | 'trial' | 'root_id' | 'part'> & {
      requester: string;
    },
) {
  const duty = row.duty ? fromJson(row.duty) : undefined;

  return {
    id: row.id,
    task: row.task_id,
    /** The task that people know it by: its own, or for a step, the plan's. */
    root: row.root_id ?? row.task_id,
    number: row.number,
    /** The number of the first run for the same request. To the person they are one, and are undone together. */
    since: duty?.since ?? row.number - row.reworks,
    title: row.title,
    folder: row.folder,
    host: row.host,
    worker: row.worker,
    source: row.source ? fromJson(row.source) : undefined,
    trial: row.trial === 1,
    /** Who opened the task. A follow-up may be someone else's. */
    requester: row.requester,
    origin: fromJson(row.origin),
    expert: row.expert,
    pack: row.pack_hash,
    routedBy: row.routed_by,
    reason: row.reason,
    brief: fromJson(row.brief),
    shortcut: row.shortcut ? fromJson(row.shortcut) : undefined,
    team: row.team ? fromJson(row.team) : undefined,
    parent: row.parent_id,
    part: row.part ? fromJson(row.part) : undefined,
    duty,
    untold: row.untold ? fromJson(row.untold) : undefined,
    state: row.state,
    epoch: row.epoch,
    recoveries: row.recoveries,
    reworks: row.reworks,
    tier: row.tier ? fromJson(row.tier) : undefined,
    holds: row.holds,
    needsAgent: row.in_line_since !== null,
    progress: row.progress,
    wait: row.wait ? fromJson(row.wait) : undefined,
    outage: row.outage ? fromJson(row.outage) : undefined,
    report: row.report ? fromJson(row.report) : undefined,
    checks: row.checks ? fromJson(row.checks) : [],
    verdict: row.verdict,
    ending: row.ending,
    createdAt: row.created_at,
    startedAt: row.started_at,
    endedAt: row.ended_at,
  };
}
