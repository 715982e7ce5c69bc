// Tasks as the console shows them, from every scope.

import { clip } from '../../contracts/text.ts';
import { moneyOf, totals } from '../../models/usage.ts';
import { undelivered } from '../../outbox/undelivered.ts';
import type { Roster } from '../../roster/roster.ts';
import { fromJson } from '../../store/json.ts';
import type { Db } from '../../store/schema.ts';
import { resultFiles } from '../../tasks/files.ts';
import { outcome, titleOf } from '../../tasks/messages.ts';
import { latestRuns, type Run } from '../../tasks/runs.ts';
import { isOpen, isWorking, mayBeChecked } from '../../tasks/states.ts';
import { stageOf } from '../../teams/stage.ts';
import { planNodes } from './plan.ts';
import type { Reader } from './reader.ts';
import type { Attention, Call, Need, Round, TaskDetail, TaskRow } from './shapes.ts';

const LONGEST_SHOWN = 4000;

export function taskRow(run: Run, roster: Roster, { w }: Reader): TaskRow {
  const { task: id, title, requester, state, verdict, createdAt: at } = run;
  const progress = isWorking(state) ? run.progress : null;
  return { id, title, expert: titleOf(run, roster, w), requester, state, verdict, progress, at };
}

export async function attentionOf(db: Db, roster: Roster, reader: Reader): Promise<Attention> {
  const open = await latestRuns(db, { open: true });

  return {
    needs: open.flatMap((run) => needOf(run, roster, reader) ?? []),
    undelivered: (await undelivered(db)).map(
      ({ id, scope, task_id: task, state, error, created_at: at }) => ({
        id,
        scope,
        task,
        error: error ?? '',
        retrying: state === 'pending',
        at,
      }),
    ),
  };
}

export async function taskDetail(db: Db, run: Run, roster: Roster, reader: Reader): Promise<TaskDetail> {
  const { w, prose } = reader;
  const { state, startedAt, endedAt } = run;
  const row = taskRow(run, roster, reader);
  const rounds = await db
    .selectFrom('runs')
    .select(['id', 'number', 'reworks', 'reason', 'brief', 'created_at'])
    .where('task_id', '=', run.task)
    .orderBy('number')
    .execute();

  const ids = rounds.map(({ id }) => id);
  const calls = await callsOf(db, ids);

  return {
    ...row,
    root: run.parent ? run.root : undefined,
    reason: rounds[0]?.reason ? prose(rounds[0].reason) : undefined,
    brief: run.brief,
    need: run.parent ? undefined : needOf(run, roster, reader),
    result: isOpen(state) ? undefined : prose(outcome(run, row.expert, w).text),
    checks: run.checks,
    files: await resultFiles(db, run),
    rounds: rounds.map(
      ({ id, number, reworks, brief, created_at: at }): Round => ({
        number,
        isRework: reworks > 0,
        request: clip(fromJson(brief).request, LONGEST_SHOWN),
        at,
        calls: calls.filter((call) => call.run === id),
      }),
    ),
    plan: run.team?.plan && planNodes(await stageOf(db, run)),
    spend: await spendOf(db, run, ids),
    tookMs: startedAt && endedAt ? endedAt - startedAt : undefined,
  };
}

function needOf(run: Run, roster: Roster, reader: Reader): Need | undefined {
  if (!isOpen(run.state) || isWorking(run.state)) return undefined;

  const task = taskRow(run, roster, reader);
  const wait = run.state === 'waiting' ? run.wait : undefined;
  const text = wait?.for === 'answer' ? wait.question : outcome(run, task.expert, reader.w).text;

  return {
    task,
    for: wait?.for ?? 'interruption',
    prose: reader.prose(text),
    options: wait?.options ?? [],
    files: wait?.files ?? [],
    ask: wait?.ask,
    mayBeChecked: mayBeChecked(run),
  };
}

async function callsOf(db: Db, runs: number[]): Promise<(Call & { run: number })[]> {
  const rows = await db.selectFrom('ledger').selectAll().where('run_id', 'in', runs).orderBy('id').execute();

  return rows.map((row) => ({
    id: row.id,
    run: row.run_id,
    tool: row.tool,
    effect: row.effect,
    input: clip(inputText(fromJson(row.input)), LONGEST_SHOWN),
    output: clip(row.output ?? '', LONGEST_SHOWN),
    outcome: row.refused ? 'refused' : row.ok === null ? 'open' : row.ok ? 'ok' : 'failed',
    selfReported: row.self_reported === 1,
    at: row.created_at,
    endedAt: row.ended_at,
  }));
}

/** One argument a line, which reads better than JSON with its escapes. */
function inputText(input: unknown): string {
  const text = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));
  if (input === null) return '';
  if (Array.isArray(input)) return input.map(text).join(' ');
  if (typeof input !== 'object') return text(input);

  return Object.entries(input)
    .map(([name, value]) => `${name}: ${text(value)}`)
    .join('\n');
}

/** A step's usage is booked to its root task, so it is found by its runs. */
async function spendOf(db: Db, { root, parent }: Run, runs: number[]): Promise<TaskDetail['spend']> {
  const all = totals(db).select('model').where('task_id', '=', root).groupBy('model').orderBy('model');
  const rows = await (parent ? all.where('run_id', 'in', runs) : all).execute();

  return rows.map(({ model, calls, tokens, cost }) => ({
    model,
    calls: Number(calls),
    tokens: Number(tokens),
    cost: cost === null ? null : moneyOf(cost),
  }));
}
