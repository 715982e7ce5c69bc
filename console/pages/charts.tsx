import { useState } from 'preact/hooks';
import type { Figures } from '../../src/server/console/shapes.ts';
import { compact, money, percent } from '../format.ts';
import { useLive } from '../hooks.ts';
import { Bars, Columns } from '../parts/bars.tsx';
import { Card, Problem, Tabs, toneOf } from '../parts/basics.tsx';
import { w } from '../words.ts';

const PERIODS = [7, 30, 90];
const VERDICTS = ['verified', 'reviewed', 'partial', 'unchecked', 'rejected'] as const;
const ROUTES = ['router', 'name', 'shortcut', 'model'] as const;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const shareOf = (part: number, whole: number) => (whole > 0 ? percent(part / whole) : '–');

export function ChartsPage() {
  const [days, setDays] = useState(7);
  const { data, error } = useLive<Figures>(`/figures?days=${days}`, 10_000);

  return (
    <div class="page">
      <header>
        <h1>{w.pages.charts}</h1>
        <Tabs options={PERIODS.map((each) => [each, w.charts.days(each)])} chosen={days} choose={setDays} />
      </header>
      <Problem error={error} />
      {data && <Charts {...data} />}
    </div>
  );
}

function Charts({ days, verdicts, routed, experts }: Figures) {
  const daily = (key: 'tasks' | 'tokens' | 'cost') => days.map((each) => ({ ...each, value: each[key] }));
  const cost = sum(days.map((day) => day.cost));
  const allRouted = sum(Object.values(routed));

  const headlines = [
    [w.charts.tasks, compact(sum(days.map((day) => day.tasks)))],
    [w.charts.verified, shareOf(verdicts.verified, sum(Object.values(verdicts)))],
    [w.charts.noModel, shareOf(allRouted - routed.model, allRouted)],
    cost > 0 ? [w.cost, money(cost)] : [w.tokens, compact(sum(days.map((day) => day.tokens)))],
  ];

  return (
    <>
      <dl class="headlines">
        {headlines.map(([label, value]) => (
          <div key={label} class="card">
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div class="pairs">
        <Card title={w.charts.tasksByDay}>
          <Columns days={daily('tasks')} format={compact} />
        </Card>
        <Card title={cost > 0 ? w.charts.costByDay : w.charts.tokensByDay}>
          <Columns days={daily(cost > 0 ? 'cost' : 'tokens')} format={cost > 0 ? money : compact} />
        </Card>
        <Card title={w.charts.verdicts}>
          <Bars
            format={compact}
            rows={VERDICTS.map((each) => ({
              label: w.status[each],
              value: verdicts[each],
              tone: toneOf(each),
            }))}
          />
        </Card>
        <Card title={w.charts.routing}>
          <Bars
            format={compact}
            rows={ROUTES.map((by) => ({ label: w.charts.routed[by], value: routed[by] }))}
          />
        </Card>
      </div>
      {experts.length > 0 && (
        <Card title={w.charts.byExpert}>
          <Bars
            format={compact}
            rows={experts.map(({ title, tokens }) => ({ label: title ?? w.charts.mainAgent, value: tokens }))}
          />
        </Card>
      )}
    </>
  );
}
