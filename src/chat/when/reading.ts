import type { When } from '../../contracts/schedule.ts';

/** A time phrase at one end of a message, and the rest of the message. */
export interface Reading {
  when: When;
  rest: string;
}

export const WORKDAYS = [1, 2, 3, 4, 5];
export const WEEKEND = [0, 6];

/** Undefined where it is no time, or where "at 5" could as well be either half of the day. */
export function timeOf(
  hour: number,
  minute: number,
  half: 'am' | 'pm' | 'any' | undefined,
): string | undefined {
  const exact = half === 'pm' && hour < 12 ? hour + 12 : half === 'am' && hour === 12 ? 0 : hour;
  if (!(exact < 24 && minute < 60) || (!half && hour > 0 && hour < 7)) return undefined;
  return [exact, minute].map((part) => String(part).padStart(2, '0')).join(':');
}

/** A bare "at 8", said in the afternoon, means this evening. */
export function moment(time: string, date: number | undefined, isBare: boolean): When {
  const hour = Number.parseInt(time, 10);
  const isOpen = isBare && !date && hour > 0 && hour < 12;
  return { kind: 'moment', time, date, orElse: isOpen ? `${hour + 12}${time.slice(2)}` : undefined };
}

export function calendar(time: string, weekdays: number[] = [], days: number[] = []): When {
  return { kind: 'calendar', times: [time], weekdays: [...new Set(weekdays)].sort(), days, months: [] };
}
