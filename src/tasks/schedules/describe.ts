import type { Button } from '../../contracts/adapter.ts';
import type { Words } from '../../outbox/wording.ts';
import type { Roster } from '../../roster/roster.ts';
import { fromJson } from '../../store/json.ts';
import { skippedDay } from './rule.ts';
import type { Schedule } from './schedules.ts';

/** Rendered from the stored row, so that what a person reads is what will happen. */
export function describeSchedule(schedule: Schedule, roster: Roster, words: Words): string {
  const { language, schedule: w } = words;
  const { id, expert, request, zone, next_at, quiet } = schedule;
  const rule = fromJson(schedule.rule);

  const what = expert ? w.task(roster.title(expert, language), request) : w.reminds(request);
  const next = next_at ? rule.kind !== 'once' && w.next(w.moment(next_at, zone)) : w.paused;

  const skipped = skippedDay(rule);
  const isOut = expert !== null && roster.get(expert)?.state !== 'active';

  const more = [
    isOut && w.outOfService(roster.title(expert, language)),
    !(isOut && next_at) && next,
    skipped !== undefined && w.shortMonths(skipped),
    quiet === 1 && w.quiet,
  ];
  return w.line(
    id,
    timingOf(schedule, words),
    zone,
    what,
    more.filter((part) => part !== false),
  );
}

export function timingOf({ rule: stored, zone }: Schedule, { schedule: w }: Words): string {
  const rule = fromJson(stored);
  if (rule.kind === 'once') return w.moment(rule.at, zone);
  return rule.kind === 'interval' ? w.interval(rule.minutes) : w.calendar(rule);
}

export function buttonsFor({ id, next_at }: Schedule, { schedule: w }: Words): Button[] {
  const verb = next_at ? 'pause' : 'resume';
  return ([verb, 'delete'] as const).map((each) => ({
    label: w.button[each],
    command: `/schedules ${each} ${id}`,
  }));
}
