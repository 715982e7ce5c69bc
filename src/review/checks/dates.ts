// Where the evidence gives dates, a date in the result is one of them, or a stated period away from one.

import { DAY_MS } from '../../contracts/units.ts';
import type { Dossier, LedgerCheck } from '../dossier.ts';
import { type Day, daysGivenBy, daysStatedIn, timeOf } from '../figures/calendar.ts';
import { withImplied } from '../figures/numerals.ts';
import { figuresIn } from '../figures/read.ts';
import { settingsOf, statementsOf } from '../figures/statements.ts';
import { naming, unconfirmed } from '../findings.ts';
import { words } from '../text/prose.ts';

const MOST_DATES = 60;
const MOST_STARTS = 12;
const MOST_PERIODS = 8;
const MOST_READ = 50_000;
const [DAY_SECONDS, MONTH_SECONDS] = [86_400, 2_629_800];

/** These come from the calendar, which the expert knows without a source. */
const FROM_CALENDAR = words(`
  today tomorrow yesterday as_of accessed retrieved prepared generated ^\\W*date(?=:)
  (this|next|last)_(week|month|\\w+day) q[1-4] quarter
  今天 今日 明天 昨天 截至 查询时间 访问于 生成 [本这上下]个?[周月] 季度 ^\\W*日期[:：]`);

export const dates: LedgerCheck = (dossier) => {
  const stated = statementsOf(dossier)
    .filter((sentence) => !FROM_CALENDAR.test(sentence))
    .flatMap(daysStatedIn)
    .slice(0, MOST_DATES);
  if (stated.length === 0) return [];

  const { sources, w } = dossier;
  if (!sources.some(({ text, proves }) => proves && daysStatedIn(text).length > 0)) return [];

  const given = [...sources.map(({ text }) => text), settingsOf(dossier)].flatMap(daysGivenBy);
  const open = stated.filter((day) => !given.some((other) => isSame(day, other)));
  const reckoned = open.length > 0 ? reckonedFrom(given, periodsOf(dossier)) : [];

  const missing = open.filter((day) => !reckoned.some((time) => isWithinADay(day, time)));
  return naming(
    missing.map(({ text }) => text),
    (texts) => unconfirmed(w.figuresMissing(texts)),
  );
};

const isSame = (a: Day, b: Day) =>
  a.month === b.month && a.day === b.day && (!a.year || !b.year || a.year === b.year);

/** A period may or may not count its first day. */
const isWithinADay = (day: Day, time: number) =>
  Math.abs(timeOf(day, new Date(time).getUTCFullYear()) - time) <= DAY_MS;

/** In seconds. */
function periodsOf({ sources }: Dossier): number[] {
  const texts = sources.map(({ text }) => text.slice(0, MOST_READ)).join('\n');
  const periods = figuresIn(withImplied(texts.slice(0, 4 * MOST_READ)), 2000)
    .filter(({ kind }) => kind === 'time')
    .map(({ value, sizes: [size = 1] }) => value * size);

  return [...new Set(periods.filter((seconds) => seconds >= DAY_SECONDS))].slice(0, MOST_PERIODS);
}

/** One period on or back, or one on and another back, as notice is counted from the end of a term. */
function reckonedFrom(given: Day[], periods: number[]): number[] {
  const year = given.find((day) => day.year)?.year;
  const starts = [...new Set(given.map((day) => timeOf(day, year)))].slice(0, MOST_STARTS);

  return starts.flatMap((start) =>
    periods.flatMap((period) => {
      const end = shifted(start, period);
      const notices = periods.filter((other) => other < period).map((other) => shifted(end, -other));
      return [end, shifted(start, -period), ...notices];
    }),
  );
}

function shifted(time: number, seconds: number): number {
  const months = seconds / MONTH_SECONDS;
  if (!Number.isInteger(months)) return time + seconds * 1000;

  const date = new Date(time);
  return date.setUTCMonth(date.getUTCMonth() + months);
}
