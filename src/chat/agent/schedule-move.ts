// How the main agent makes and changes schedules. It may do so only if the message speaks of time, or the person has some.

import { z } from 'zod';
import type { When } from '../../contracts/schedule.ts';
import type { Expert } from '../../roster/roster.ts';
import type { Schedule } from '../../tasks/schedules/schedules.ts';
import { idAmong, type Move, oneOf, type Step } from './moves.ts';

const numbers = (least: number, most: number) =>
  z
    .array(z.number().refine((value) => Number.isInteger(value) && value >= least && value <= most))
    .default([]);

/** Up to ten years. */
const minutes = z
  .number()
  .refine((value) => value > 0 && value <= 5_256_000, 'expected a positive number, within ten years')
  .optional();

const zone = z.string().transform((timeZone, context) => {
  try {
    return Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  } catch {
    context.addIssue('expected an IANA name, such as Europe/Berlin');
    return z.NEVER;
  }
});

const timing = z.object({
  times: z
    .array(z.string().refine((time) => /^([01]\d|2[0-3]):[0-5]\d$/.test(time), 'expected HH:MM'))
    .max(24)
    .default([])
    .describe('HH:MM. Daily, unless narrowed'),
  date: z
    .string()
    .refine((date) => z.iso.date().safeParse(date).success, 'expected YYYY-MM-DD')
    .optional()
    .describe('YYYY-MM-DD, for once'),
  weekdays: numbers(0, 7).describe('1 is Monday'),
  days: numbers(-1, 31).describe('Of the month; -1 is its last'),
  months: numbers(1, 12),
  in_minutes: minutes,
  every_minutes: minutes,
});

const MISFIT =
  'Give just one of: `in_minutes`; `every_minutes`; `date` with one time; `times` with any `weekdays`, `days` and `months`. If none says what was asked, tell the person so.';

export function scheduleMoves(
  listed: Expert[],
  own: Schedule[],
  timeZone: string | undefined,
  now: number,
): Move[] {
  const booking = schedule(listed, own, timeZone, now);
  if (own.length === 0) return [booking];

  const change: Move = {
    name: 'change_schedule',
    description: "Pause, resume or delete one of the person's schedules.",
    input: z
      .object({ schedule: among(own), change: z.enum(['pause', 'resume', 'delete']) })
      .transform(
        ({ schedule, change }): Step => ({ do: 'command', line: `/schedules ${change} ${schedule.id}` }),
      ),
  };
  return [booking, change];
}

function among(schedules: Schedule[]) {
  return oneOf(z.coerce.number(), schedules, ({ id }) => id);
}

function schedule(listed: Expert[], own: Schedule[], timeZone: string | undefined, now: number): Move {
  const clock = new Date(now).toLocaleTimeString('en-GB', { timeZone, timeStyle: 'short' });

  const fresh = timing.extend({
    request: z
      .string()
      .trim()
      .min(1)
      .describe("What to do each time, complete, in the person's words, without the when"),
    expert: idAmong(listed).optional().describe('Leave out for a plain reminder'),
    zone: zone.optional().describe('IANA, only if the person names one'),
    quiet: z.boolean().optional().describe('Post only if there is something to report'),
  });
  const corrected = fresh.partial({ request: true }).extend({
    replaces: among(own)
      .optional()
      .describe('The schedule that this corrects. Give its whole timing; the rest is kept unless given'),
  });
  const input: z.ZodType<z.infer<typeof corrected>> = own.length > 0 ? corrected : fresh;

  return {
    name: 'schedule',
    description: `Have something done later, or repeatedly, if the person asks for that. It is ${clock} now.`,
    input: input.transform(
      ({ replaces: old, request = old?.request, expert, zone, quiet, ...given }): Step => {
        const when = whenOf(given);
        if (!when || !request) return { do: 'correct', fault: when ? 'Give `request`.' : MISFIT };

        const booking = {
          when,
          request,
          zone: zone ?? old?.zone,
          expert: expert?.card.id ?? old?.expert ?? undefined,
          quiet: quiet ?? old?.quiet === 1,
        };
        return { do: 'schedule', booking, replaces: old?.id };
      },
    ),
  };
}

/** Undefined where a part would have to be left out, such as the weekdays of an interval. */
function whenOf({
  times,
  date,
  weekdays,
  days,
  months,
  in_minutes,
  every_minutes,
}: z.infer<typeof timing>): When | undefined {
  const [time] = times;
  const isNarrowed = [...weekdays, ...days, ...months].length > 0;
  if ([time, every_minutes, in_minutes].filter(Boolean).length !== 1) return undefined;
  if (!time && (isNarrowed || date)) return undefined;

  if (every_minutes) return { kind: 'interval', minutes: Math.round(every_minutes) };
  if (in_minutes) return { kind: 'delay', minutes: in_minutes };
  if (time && date) return times.length === 1 ? { kind: 'moment', time, date } : undefined;

  const week = [...new Set(weekdays.map((day) => day % 7))].sort();
  return {
    kind: 'calendar',
    times: [...new Set(times)].sort(),
    weekdays: week,
    days: days.filter(Boolean),
    months,
  };
}
