import type { TaskDetail } from '../../src/server/console/shapes.ts';
import { compact, duration, money, when } from '../format.ts';
import { post } from '../gateway.ts';
import { useLive } from '../hooks.ts';
import { type Action, Actions, Badge, Card, Files, List, Problem } from '../parts/basics.tsx';
import { Markdown } from '../parts/markdown.tsx';
import { NeedCard } from '../parts/need.tsx';
import { PlanGraph } from '../parts/plan.tsx';
import { Timeline } from '../parts/timeline.tsx';
import { w } from '../words.ts';

const FIELDS = ['goal', 'background', 'inputs', 'limits', 'acceptance', 'forbidden'] as const;

export function TaskPage({ id }: { id: string }) {
  const { data, error } = useLive<TaskDetail>(`/tasks/${id}`);

  return (
    <div class="page">
      <a class="back" href={data?.root ? `#/tasks/${data.root}` : '#/tasks'}>
        ← {data?.root ? w.task.stepOf(data.root) : w.pages.tasks}
      </a>
      <Problem error={error} />
      {data && <Task {...data} />}
    </div>
  );
}

function Task(task: TaskDetail) {
  const { id, title, expert, requester, state, verdict, at, tookMs, need, result, plan, checks } = task;

  return (
    <>
      <header>
        <div>
          <h1>
            <span class="number">#{id}</span> {title}
          </h1>
          <p class="facts">
            <Badge status={verdict ?? state} />
            {[expert, requester, when(at), tookMs && duration(tookMs)].filter(Boolean).join(' · ')}
          </p>
        </div>
        <Actions actions={actionsFor(task)} />
      </header>
      {task.progress && !plan && <p class="notice busy">{task.progress}</p>}
      {need && <NeedCard key={need.ask} need={need} bare />}

      <div class="split">
        <div>
          {plan && (
            <Card title={w.task.plan}>
              <PlanGraph nodes={plan} />
            </Card>
          )}
          {result && (
            <Card title={w.task.result}>
              <Markdown prose={result} />
              <Files files={task.files} />
            </Card>
          )}
          {checks.length > 0 && <Checks {...task} />}
          <Card title={w.task.timeline}>
            <Timeline rounds={task.rounds} />
          </Card>
        </div>
        <aside>
          {task.reason && (
            <Card title={w.task.why}>
              <div class="sentence">
                <Markdown prose={task.reason} />
              </div>
            </Card>
          )}
          <Brief {...task} />
          <Spend {...task} />
        </aside>
      </div>
    </>
  );
}

function actionsFor({ id, root, state, result }: TaskDetail): Action[] {
  if (root) return [];
  if (!result) return [{ label: w.act.stop, run: () => post(`/api/tasks/${id}/cancel`) }];
  return state === 'done' ? [] : [{ label: w.act.retry, run: () => post(`/views/tasks/${id}/retry`) }];
}

function Checks({ checks }: TaskDetail) {
  return (
    <Card title={w.task.checks}>
      {checks.map(({ status, by, text }) => (
        <div key={text} class="item">
          <Badge status={status} />
          <p class="sentence">
            {text} <small>{w.task.by[by]}</small>
          </p>
        </div>
      ))}
    </Card>
  );
}

function Brief({ brief }: TaskDetail) {
  return (
    <Card title={w.task.brief}>
      {FIELDS.filter((field) => brief[field].length > 0).map((field) => {
        const value = brief[field];
        return (
          <div key={field} class="brief">
            <h3>{w.task.field[field]}</h3>
            {typeof value === 'string' ? <p>{value}</p> : <List lines={value} />}
          </div>
        );
      })}
    </Card>
  );
}

function Spend({ spend }: TaskDetail) {
  return (
    <Card title={w.task.spend}>
      {spend.length === 0 && <p>{w.task.noSpend}</p>}
      {spend.map(({ model, calls, tokens, cost }) => (
        <div key={model}>
          <h3>{model}</h3>
          <p>
            {w.task.calls(calls)} · {w.task.tokens(compact(tokens))}
            {cost !== null && ` · ${w.cost} ${money(cost)}`}
          </p>
        </div>
      ))}
    </Card>
  );
}
