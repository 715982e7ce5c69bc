// Reading runs. A task shows its latest run, so most questions about a task are answered with one.

import type { Selectable } from 'kysely';
import type { StoredFile } from '../contracts/task.ts';
import { fromJson } from '../store/json.ts';
import type { Db, RunsTable, TasksTable } from '../store/schema.ts';
import { OPEN_STATES } from './states.ts';

export type Run = ReturnType<typeof toRun>;

export interface TaskFilter {
  id?: number;
  scope?: string;
  /** Where it was asked for, or followed up. */
  conversation?: string;
  open?: boolean;
  /** Leave out shortcuts. */
  experts?: boolean;
  limit?: number;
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
  { id, scope, conversation, open, experts, limit }: TaskFilter,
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
  if (scope) query = query.where('tasks.scope', '=', scope);
  if (conversation) {
    query = query.where(
      'tasks.id',
      'in',
      db.selectFrom('inbox').select('task_id').where('conversation', '=', conversation),
    );
  }
  if (open) query = query.where('runs.state', 'in', OPEN_STATES);
  if (experts) query = query.where('tasks.kind', '=', 'expert');
  if (limit) query = query.limit(limit);

  return (await query.execute()).map(toRun);
}

export async function latestRun(db: Db, filter: TaskFilter): Promise<Run | undefined> {
  return (await latestRuns(db, { ...filter, limit: 1 }))[0];
}

export async function queuedRuns(db: Db): Promise<number> {
  const query = db.selectFrom('runs').select(({ fn }) => fn.countAll().as('count'));
  return Number((await query.where('state', '=', 'queued').executeTakeFirstOrThrow()).count);
}

export function resultFiles(db: Db, run: Run): Promise<StoredFile[]> {
  return filesOf(db, 'result').where('run_id', '=', run.id).execute();
}

export function inputFiles(db: Db, task: number): Promise<StoredFile[]> {
  return filesOf(db, 'input').where('task_id', '=', task).execute();
}

function filesOf(db: Db, role: 'input' | 'result') {
  return db.selectFrom('files').select(['name', 'hash', 'size']).where('role', '=', role).orderBy('id');
}

function runs(db: Db) {
  return db
    .selectFrom('runs')
    .innerJoin('tasks', 'tasks.id', 'runs.task_id')
    .selectAll('runs')
    .select(['tasks.title', 'tasks.folder', 'tasks.source', 'tasks.trial', 'tasks.author as requester']);
}

function toRun(
  row: Selectable<RunsTable> &
    Pick<TasksTable, 'title' | 'folder' | 'source' | 'trial'> & { requester: string },
) {
  return {
    id: row.id,
    task: row.task_id,
    number: row.number,
    title: row.title,
    folder: row.folder,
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
    step: row.step ? fromJson(row.step) : undefined,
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
