// The arithmetic of schedules. None of it depends on the host's own zone.

import { Cron } from 'croner';
import type { Rule, When } from '../../contracts/schedule.ts';
import { dayOf } from '../../contracts/text.ts';
import { Refusal } from '../../outbox/wording.ts';

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const LEAST_MINUTES = 5;

/** Refuses what can never happen, or would happen too often. */
export function ruleOf(when: When, zone: string, now: number): Rule {
  if (when.kind === 'interval' && when.minutes < LEAST_MINUTES)
    throw new Refusal((w) => w.schedule.tooOften(LEAST_MINUTES));

  if (when.kind === 'delay') return { kind: 'once', at: now + Math.round(when.minutes * MINUTE_MS) };
  if (when.kind !== 'moment') return when;

  const { time, date } = when;
  const today = Date.parse(dayOf(now, zone));
  const day = typeof date === 'number' ? dayOf(today + date * DAY_MS, 'UTC') : date;

  const at = firstAfter(day ? `${day}T${time}:00` : `${fieldsOf(time)} * * *`, zone, now);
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
  const runs = rule.times.flatMap((time) => firstAfter(`${fieldsOf(time)} ${dates}`, zone, now) ?? []);
  return runs.length > 0 ? Math.min(...runs) : undefined;
}

function fieldsOf(time: string): string {
  return time.split(':').map(Number).reverse().join(' ');
}

function firstAfter(pattern: string, timezone: string, now: number): number | undefined {
  return new Cron(pattern, { timezone, domAndDow: true }).nextRun(new Date(now))?.getTime();
}
