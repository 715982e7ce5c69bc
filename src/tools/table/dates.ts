// Dates as people write them, in the one form that SQLite can sort and group.

type Order = 'day first' | 'month first';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const TIME = /[ T]+(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)? ?([ap]m)?$/i;

/** Such as 2024-01-31 or 2024-01-31 09:05:00. The order matters only where the year comes last. */
export function readDate(written: string, order: Order): string | undefined {
  if (written.length > 40 || !/\d{4}/.test(written)) return undefined;

  const time = written.match(TIME);
  const day = dayOf(written.slice(0, time?.index), order);
  if (!day || !time) return day;

  const [, hours, minutes, seconds = ':00', half] = time;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return `${day} ${twoDigits(hour)}:${minutes}${seconds}`;
}

function dayOf(text: string, order: Order): string | undefined {
  const parts = text.split(/[-/., 年月日]+/).filter(Boolean);
  if (parts.length !== 3) return undefined;

  const [year = '', month = '', day = ''] = yearFirst(parts, order);
  const iso = `${year}-${twoDigits(monthNamed(month) || month)}-${twoDigits(day)}`;
  if (!/^[12]\d{3}-\d\d-\d\d$/.test(iso)) return undefined;

  // Date would take 30 February for a day in March.
  return new Date(iso).getUTCDate() === Number(day) ? iso : undefined;
}

function yearFirst([first = '', second = '', third = '']: string[], order: Order): string[] {
  if (/^\d{4}$/.test(first)) return [first, second, third];

  const monthFirst = monthNamed(first) || (order === 'month first' && !monthNamed(second));
  return monthFirst ? [third, first, second] : [third, second, first];
}

/** From 1 to 12, or 0. */
function monthNamed(word: string): number {
  return word.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(word.toLowerCase())) + 1;
}

function twoDigits(value: string | number): string {
  return String(value).padStart(2, '0');
}
