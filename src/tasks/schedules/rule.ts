// The arithmetic of schedules. None of it depends on the host's own zone.

import { Cron } from 'croner';
import type { Rule, When } from '../../contracts/schedule.ts';
import { dayOf } from '../../contracts/text.ts';
import { DAY_MS, MINUTE_MS } from '../../contracts/units.ts';
import { Refusal } from '../../outbox/wording.ts';

const LEAST_MINUTES = 5;

/** Refuses what can never happen, or would happen too often. */
export function ruleOf(when: When, zone: string, now: number): Rule {
  if (shortestGap(when) < LEAST_MINUTES) throw new Refusal((w) => w.schedule.tooOften(LEAST_MINUTES));
  if (when.kind === 'calendar' && when.days.some((day) => day === 0 || day > 31))
    throw new Refusal((w) => w.schedule.never);

  if (when.kind === 'delay') return { kind: 'once', at: now + Math.round(when.minutes * MINUTE_MS) };
  if (when.kind !== 'moment') return when;

  const { time, orElse = time, date } = when;
  const today = Date.parse(dayOf(now, zone));
  const day = typeof date === 'number' ? dayOf(today + date * DAY_MS, 'UTC') : date;

  const patterns = [time, orElse].map((each) => (day ? `${day}T${each}:00` : `${fieldsOf(each)} * * *`));
  const at = firstAfter(patterns, zone, now);
  if (!at) throw new Refusal((w) => w.schedule.past(`${day} ${time} (${zone})`));
  return { kind: 'once', at };
}

/**
 * The first run after `now`, however many were missed. An interval keeps to the beat of the run that was `due`. A time
 * that the clocks skip is run when they jump, and one that they repeat is run once.
 */
export function nextRun(rule: Rule, zone: string, now: number, due = now): number | undefined {
  if (rule.kind === 'once') return rule.at > now ? rule.at : undefined;

  if (rule.kind === 'interval') {
    const gap = rule.minutes * MINUTE_MS;
    return due + gap * (Math.floor((now - due) / gap) + 1);
  }

  const field = (values: number[]) => values.map((value) => (value === -1 ? 'L' : value)).join(',') || '*';
  const dates = [rule.days, rule.months, rule.weekdays].map(field).join(' ');
  const patterns = rule.times.map((time) => `${fieldsOf(time)} ${dates}`);
  return firstAfter(patterns, zone, now);
}

/** The first of the rule's days that one of its months may not have. */
export function skippedDay(rule: Rule): number | undefined {
  if (rule.kind !== 'calendar') return undefined;

  const lengthOf = (month: number) => new Date(Date.UTC(2001, month, 0)).getUTCDate();
  const shortest = Math.min(...(rule.months.length > 0 ? rule.months : [2]).map(lengthOf));
  return rule.days.includes(-1) ? undefined : rule.days.find((day) => day > shortest);
}

/** In minutes, across midnight too. */
function shortestGap(when: When): number {
  if (when.kind === 'interval') return when.minutes;
  if (when.kind !== 'calendar') return Number.POSITIVE_INFINITY;

  const times = when.times.map((time) => Date.parse(`1970-01-01T${time}Z`));
  const gaps = times.flatMap((from) => times.map((to) => (to - from + DAY_MS) % DAY_MS || DAY_MS));
  return Math.min(...gaps) / MINUTE_MS;
}

function fieldsOf(time: string): string {
  return time.split(':').map(Number).reverse().join(' ');
}

function firstAfter(patterns: string[], timezone: string, now: number): number | undefined {
  const runs = patterns.flatMap(
    (pattern) => new Cron(pattern, { timezone, domAndDow: true }).nextRun(new Date(now))?.getTime() ?? [],
  );
  return runs.length > 0 ? Math.min(...runs) : undefined;
}
