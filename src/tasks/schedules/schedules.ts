// Schedules. Each has one delayed job for its next run, so nothing polls. Firing starts the task and moves the schedule
// on in one transaction, so it happens once, whatever crashes and however long the gateway was down.

import type { Selectable, Updateable } from 'kysely';
import type { Inbound } from '../../contracts/adapter.ts';
import type { Booking } from '../../contracts/schedule.ts';
import type { Origin } from '../../contracts/task.ts';
import { MINUTE_MS } from '../../contracts/units.ts';
import type { Outbox } from '../../outbox/outbox.ts';
import { type Phrase, Refusal, WORDS } from '../../outbox/wording.ts';
import type { Roster } from '../../roster/roster.ts';
import { fromJson, toJson } from '../../store/json.ts';
import { ownedBy } from '../../store/owner.ts';
import type { PutOff, Worker } from '../../store/queue.ts';
import type { Db, SchedulesTable, Tx } from '../../store/schema.ts';
import { inScopeOf } from '../../store/scope.ts';
import type { Store } from '../../store/store.ts';
import { latestRun, type Run } from '../runs.ts';
import { isOpen } from '../states.ts';
import type { Tasks } from '../tasks.ts';
import { buttonsFor } from './describe.ts';
import { nextRun, ruleOf } from './rule.ts';
import { limitsOf } from './unattended.ts';

export type Schedule = Selectable<SchedulesTable>;

/** Whether this person may still use the bot there. */
export type IsAdmitted = (db: Db, sender: Pick<Inbound, 'address' | 'organisation'>) => Promise<boolean>;

const MOST_EACH = 20;
const MOST_FAILURES = 3;
const LATE_MS = 5 * MINUTE_MS;

export class Schedules implements Worker {
  readonly lane = 'schedule';
  readonly concurrency = 1;

  constructor(
    private readonly store: Store,
    private readonly tasks: Tasks,
    private readonly outbox: Outbox,
    private readonly roster: Roster,
    private readonly isAdmitted: IsAdmitted,
    private readonly zone = Intl.DateTimeFormat().resolvedOptions().timeZone,
  ) {}

  /** One that replaces a paused schedule is paused too. */
  async add(
    tx: Tx,
    origin: Origin,
    organisation: string | undefined,
    booking: Booking,
    replaces?: number,
  ): Promise<Schedule> {
    const { when, zone = this.zone, expert, request, quiet } = booking;
    const now = Date.now();

    const [old] = replaces ? await schedulesOf(tx).where('id', '=', replaces).execute() : [];
    if (old) await this.remove(tx, old);

    const own = await tx.selectFrom('schedules').select('id').where('author', '=', origin.author).execute();
    if (own.length >= MOST_EACH) throw new Refusal((w) => w.schedule.tooMany(MOST_EACH));

    const rule = ruleOf(when, zone, now);
    const next = nextRun(rule, zone, now);
    if (!next) throw new Refusal((w) => w.schedule.never);

    const schedule = await tx
      .insertInto('schedules')
      .values({
        ...ownedBy(origin),
        ...{ origin: toJson(origin), organisation, expert, request },
        ...{ rule: toJson(rule), zone, quiet: quiet ? 1 : 0 },
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    return old?.next_at === null ? schedule : this.setNext(tx, schedule, next);
  }

  pause(tx: Tx, schedule: Schedule): Promise<Schedule> {
    return this.setNext(tx, schedule, undefined);
  }

  /** What was missed during the pause is not made up for, unless it was the only run. */
  async resume(tx: Tx, schedule: Schedule): Promise<Schedule> {
    if (schedule.expert) this.roster.usable(schedule.expert, schedule.author);

    const now = Date.now();
    const next = schedule.next_at ?? nextRun(fromJson(schedule.rule), schedule.zone, now) ?? now;

    // A run that has ended no longer counts against it. One that has not still holds back the next.
    const last = await lastRunOf(tx, schedule);
    const last_task = last && isOpen(last.state) ? last.task : null;
    return this.setNext(tx, schedule, next, { failures: 0, last_task });
  }

  /** For after a restore: a run that is overdue here may have been made since the backup, so it is not made unasked. */
  async skipOverdue(tx: Tx): Promise<void> {
    const now = Date.now();

    for (const schedule of await schedulesOf(tx).where('next_at', '<=', now).execute()) {
      const { id, request, zone, next_at: due } = schedule;
      const why: Phrase = ({ schedule: w }) => w.maybeRun(w.moment(due ?? now, zone));
      const next = nextRun(fromJson(schedule.rule), zone, now, due ?? now);

      if (!next) await this.halt(tx, schedule, why);
      else
        await this.tell(tx, await this.setNext(tx, schedule, next), (w) =>
          w.schedule.notRepeated(id, request, why(w)),
        );
    }
  }

  async remove(tx: Tx, { id }: Pick<Schedule, 'id'>): Promise<void> {
    await tx.deleteFrom('schedules').where('id', '=', id).execute();
  }

  /** A job whose schedule has since been paused or deleted finds nothing to do. */
  async handle({ subject }: { subject: number }): Promise<PutOff | undefined> {
    await this.roster.refresh();

    return inScopeOf(this.store, 'schedules', subject, async (tx) => {
      const [schedule] = await schedulesOf(tx).where('id', '=', subject).execute();
      if (!schedule?.next_at) return undefined;

      // The clock that set the job going may be ahead of this one, and no other job would come.
      const earlyMs = schedule.next_at - Date.now();
      if (earlyMs > 0) return { retryInMs: earlyMs };

      await this.fire(tx, schedule, schedule.next_at);
      return undefined;
    });
  }

  abandon(subject: number): Promise<void> {
    return inScopeOf(this.store, 'schedules', subject, async (tx) => {
      const [schedule] = await schedulesOf(tx).where('id', '=', subject).execute();
      if (schedule) await this.halt(tx, schedule, (w) => w.failure.internal);
    });
  }

  private async fire(tx: Tx, schedule: Schedule, due: number): Promise<void> {
    const { organisation, zone } = schedule;
    const { address } = fromJson(schedule.origin);
    if (address && !(await this.isAdmitted(tx, { address, organisation: organisation ?? undefined })))
      return this.halt(tx, schedule, (w) => w.schedule.notAdmitted);

    const last = await lastRunOf(tx, schedule);
    const isBusy = last !== undefined && isOpen(last.state);
    const failures = last?.state === 'failed' ? schedule.failures + 1 : isBusy ? schedule.failures : 0;
    if (failures >= MOST_FAILURES) return this.halt(tx, schedule, (w) => w.schedule.keepsFailing(failures));

    try {
      const task = isBusy ? last.task : await this.start(tx, schedule, due);
      const next = nextRun(fromJson(schedule.rule), zone, Date.now(), due);
      await (next
        ? this.setNext(tx, schedule, next, { failures, last_task: task })
        : this.remove(tx, schedule));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await this.halt(tx, schedule, error.phrase);
    }
  }

  /** Gives the task's number, unless it is a reminder. */
  private async start(tx: Tx, schedule: Schedule, due: number): Promise<number | null> {
    const { id, expert, request, zone } = schedule;
    const origin = originOf(schedule, due);
    const w = WORDS[origin.language].schedule;
    const late = Date.now() - due > LATE_MS ? w.late(w.moment(due, zone)) : '';

    if (!expert) {
      const message = { text: w.reminder(request), footer: late || undefined, mention: true };
      await this.outbox.post(tx, { origin, purpose: 'reply', message });
      return null;
    }

    const quiet = schedule.quiet === 1;
    const run = await this.tasks.open(tx, {
      origin: { ...origin, unattended: { quiet } },
      expert: this.roster.usable(expert, origin.author),
      by: 'schedule',
      reason: `${w.from(id, request)} ${late}`.trim(),
      draft: { request, limits: limitsOf(quiet) },
    });
    return run.task;
  }

  private async halt(tx: Tx, schedule: Schedule, why: Phrase): Promise<void> {
    const paused = await this.pause(tx, schedule);
    await this.tell(tx, paused, (w) => w.schedule.halted(schedule.id, schedule.request, why(w)));
  }

  private async tell(tx: Tx, schedule: Schedule, news: Phrase): Promise<void> {
    const origin = originOf(schedule, Date.now());
    const w = WORDS[origin.language];
    const message = { text: news(w), mention: true, buttons: buttonsFor(schedule, w) };
    await this.outbox.post(tx, { origin, purpose: 'notice', message });
  }

  private async setNext(
    tx: Tx,
    { id }: Schedule,
    next: number | undefined,
    changes: Updateable<SchedulesTable> = {},
  ): Promise<Schedule> {
    if (next)
      await this.store.queue.enqueue(tx, { lane: 'schedule', subject: id, delayMs: next - Date.now() });

    return tx
      .updateTable('schedules')
      .set({ ...changes, next_at: next ?? null })
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();
  }
}

export function schedulesOf(db: Db) {
  return db.selectFrom('schedules').selectAll().orderBy('id');
}

async function lastRunOf(db: Db, { last_task }: Schedule): Promise<Run | undefined> {
  return last_task ? latestRun(db, { id: last_task }) : undefined;
}

/** In a group each run begins a thread of its own, since nobody is watching the one in which it was asked for. */
function originOf({ id, origin }: Schedule, due: number): Origin {
  const { scope, conversation, author, language, address } = fromJson(origin);
  if (!address) return { scope, conversation, author, language };

  const { platform, chat, direct, user } = address;
  return {
    ...{ scope, author, language },
    conversation: direct ? conversation : `${scope}:schedule-${id}-${due}`,
    address: { platform, chat, direct, user, public: address.public },
  };
}
