import { w } from './words.ts';

const locale = w.language;
const clock = new Intl.DateTimeFormat(locale, { timeStyle: 'short', hourCycle: 'h23' });
const date = new Intl.DateTimeFormat(locale, { month: 'short', day: 'numeric' });

export const compact = new Intl.NumberFormat(locale, { notation: 'compact' }).format;
export const percent = new Intl.NumberFormat(locale, { style: 'percent' }).format;

/** In the currency of the configured prices, which the gateway does not know. */
export function money(amount: number): string {
  return amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2);
}

export function when(time: number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return isToday ? clock.format(time) : `${date.format(time)} ${clock.format(time)}`;
}

/** Of a day such as 2026-12-25. */
export function dayName(day: string): string {
  return date.format(new Date(`${day}T12:00`));
}

export function duration(ms: number): string {
  if (ms < 1000) return inUnits(ms, 'millisecond');
  return ms < 90_000 ? inUnits(ms / 1000, 'second') : inUnits(ms / 60_000, 'minute');
}

export function size(bytes: number): string {
  return bytes < 1e6 ? inUnits(Math.max(0.1, bytes / 1000), 'kilobyte') : inUnits(bytes / 1e6, 'megabyte');
}

function inUnits(amount: number, unit: string): string {
  return amount.toLocaleString(locale, { style: 'unit', unit, maximumFractionDigits: 1 });
}
