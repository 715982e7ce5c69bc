// What the charts show. Days are the gateway's, as in `skillmoe usage`.

import { sql } from 'kysely';
import { dayOf } from '../../contracts/text.ts';
import { DAY_MS } from '../../contracts/units.ts';
import { moneyOf, totals, usageReport } from '../../models/usage.ts';
import type { Roster } from '../../roster/roster.ts';
import type { Db } from '../../store/schema.ts';
import type { Reader } from './reader.ts';
import type { Figures } from './shapes.ts';

/** Every zone's midnight falls on a quarter of an hour, so the store can count without knowing of zones. */
const QUARTER_MS = 900_000;
const MOST_EXPERTS = 8;

interface Period {
  days: number;
  now: number;
  timeZone: string | undefined;
}

export async function figuresOf(db: Db, period: Period, roster: Roster, { w }: Reader): Promise<Figures> {
  const { days, now, timeZone } = period;
  const today = Date.parse(dayOf(now, timeZone));
  const names = Array.from({ length: days }, (_, at) => dayOf(today - (days - 1 - at) * DAY_MS, 'UTC'));

  const spent = await totals(db).select('day').where('day', 'in', names).groupBy('day').execute();
  const { experts } = await usageReport(db, days, timeZone);

  const figures: Figures = {
    days: names.map((day) => {
      const { tokens = 0, cost = 0 } = spent.find((row) => row.day === day) ?? {};
      return { day, tasks: 0, tokens: Number(tokens), cost: moneyOf(cost) };
    }),
    verdicts: { verified: 0, reviewed: 0, partial: 0, unchecked: 0, rejected: 0 },
    routed: { name: 0, shortcut: 0, router: 0, model: 0 },
    experts: experts
      .slice(0, MOST_EXPERTS)
      .map(({ name, tokens, cost }) => ({ title: name && roster.title(name, w.language), tokens, cost })),
  };

  // `dayOf` makes a formatter for each call, which is too slow for thousands.
  const calendar = new Intl.DateTimeFormat('sv', { timeZone });

  for (const { quarter, by, verdict, count } of await tasksSince(db, now - (days + 1) * DAY_MS)) {
    const day = figures.days[names.indexOf(calendar.format(Number(quarter) * QUARTER_MS))];
    if (!day) continue;

    day.tasks += Number(count);
    if (verdict) figures.verdicts[verdict] += Number(count);
    if (by === 'name' || by === 'shortcut' || by === 'router' || by === 'model')
      figures.routed[by] += Number(count);
  }
  return figures;
}

/** Root tasks, by how their first run was routed and how their last was judged. */
function tasksSince(db: Db, since: number) {
  const each = db
    .selectFrom('tasks')
    .innerJoin('runs as opening', 'opening.task_id', 'tasks.id')
    .select(({ selectFrom }) => [
      sql<number | string>`tasks.created_at / ${sql.lit(QUARTER_MS)}`.as('quarter'),
      'opening.routed_by as by',
      selectFrom('runs')
        .select('runs.verdict')
        .whereRef('runs.task_id', '=', 'tasks.id')
        .orderBy('runs.number', 'desc')
        .limit(1)
        .as('verdict'),
    ])
    .where('opening.number', '=', 1)
    .where('tasks.parent_id', 'is', null)
    .where('tasks.created_at', '>=', since);

  return db
    .selectFrom(each.as('counted'))
    .select(({ fn }) => ['quarter', 'by', 'verdict', fn.countAll().as('count')])
    .groupBy(['quarter', 'by', 'verdict'])
    .execute();
}
