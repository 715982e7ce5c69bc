// Reads dates and times of day, however they are written.

import { everywhere, pattern } from '../text/prose.ts';
import { MONTH } from './names.ts';
import { withImplied } from './numerals.ts';

export interface Day {
  text: string;
  year: number | undefined;
  month: number;
  day: number;
}

const MOST_DAYS = 5000;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** A leap year, so that every day is in it. */
const ANY_YEAR = 2024;

const YEAR = /(?<year>(?:19|20)\d\d)/;
const DAY = /(?<day>\d\d?)(?:st|nd|rd|th)?/;
const NUMBERED = /(?<month>\d\d?)/;
const NAMED = pattern`(?<month>${MONTH})\.?`;

const CLEAR = [
  pattern`\b${YEAR}[-/.]${NUMBERED}[-/.]${DAY}(?!\d)`,
  pattern`(?:${YEAR} ?年 ?)?${NUMBERED} ?月 ?${DAY} ?[日号]`,
  pattern`(?<![\d.,:$])\b${DAY}(?: of |[ /-])${NAMED}(?:,?[ /-]${YEAR}|(?! \d))`,
  pattern`${NAMED} {1,2}${DAY}\b(?![%:]|[,.]\d)(?:,? ${YEAR})?`,
];

/** These can be read in two ways, or be no date at all, so they can only bear a date out. */
const UNCLEAR = [
  pattern`\b${DAY}[-/.]${NUMBERED}(?:[-/.]${YEAR})\b`,
  pattern`(?<![\d/-])${NUMBERED}[-/]${DAY}(?:[-/]${YEAR})?\b`,
  pattern`(?<!\d)${YEAR}(?<month>[01]\d)(?<day>[0-3]\d)`,
  pattern`${NAMED} \d\d? ?(?:[-–]|to|and) ?${DAY}\b`,
  pattern`\b${DAY} ?(?:[-–]|to|and) ?\d\d? ${NAMED}`,
  pattern`${NUMBERED} ?月 ?\d\d? ?日? ?[-–至到和、] ?${DAY} ?[日号]`,
];

export const daysStatedIn = (text: string) => daysOf(text, CLEAR);

export function daysGivenBy(text: string): Day[] {
  const spelled = /月[一二三四五六七八九十]/.test(text) ? withImplied(text) : text;
  return daysOf(spelled, [...CLEAR, ...UNCLEAR]);
}

function daysOf(text: string, forms: RegExp[]): Day[] {
  return forms
    .flatMap((form) => [...text.matchAll(everywhere(form))].slice(0, MOST_DAYS))
    .filter(({ groups }) => groups?.month !== 'may')
    .map(({ 0: text, groups: { year, month = '', day } = {} }) => ({
      text,
      year: year ? Number(year) : undefined,
      month: Number(month) || MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1,
      day: Number(day),
    }))
    .filter(({ month, day }) => month >= 1 && month <= 12 && day >= 1 && day <= 31);
}

export const timeOf = ({ year, month, day }: Day, otherwise = ANY_YEAR) =>
  Date.UTC(year ?? otherwise, month - 1, day);

/** The seconds between each two dates of a text, and each two of its times of day. None where there are many. */
export function spansIn(text: string, most: number): number[] {
  const days = daysStatedIn(text);
  const year = days.find((day) => day.year)?.year;
  const clocks = [...text.matchAll(/(?<![\d:])(\d\d?):(\d\d)(?::(\d\d))?/g)].map(
    ([, hours, minutes, seconds = 0]) => Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds),
  );

  return [days.map((day) => timeOf(day, year) / 1000), clocks].flatMap((all) => {
    const moments = [...new Set(all)];
    if (moments.length > most) return [];
    return moments.flatMap((one, at) => moments.slice(at + 1).map((other) => Math.abs(other - one)));
  });
}
