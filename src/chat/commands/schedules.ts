import { Refusal } from '../../outbox/wording.ts';
import type { Roster } from '../../roster/roster.ts';
import type { Db, Tx } from '../../store/schema.ts';
import { buttonsFor, describeSchedule } from '../../tasks/schedules/describe.ts';
import { type Schedules, schedulesOf } from '../../tasks/schedules/schedules.ts';
import { type Decision, notice } from '../decision.ts';
import type { Call, Command } from './command.ts';

const USAGE = '[pause|resume|delete N]';

export function schedulesCommand(db: Db, schedules: Schedules, roster: Roster): Command {
  async function list({ message, w }: Call): Promise<Decision> {
    const all = await schedulesOf(db).where('scope', '=', message.origin.scope).execute();
    if (all.length === 0) return notice(w.schedule.none);

    const lines = all.map((schedule) => `- ${describeSchedule(schedule, roster, w)}`);
    return notice(`${lines.join('\n')}\n\n${w.help.usage(`/schedules ${USAGE}`)}`);
  }

  async function change(tx: Tx, { message, admin, args: [verb = '', number], w }: Call): Promise<Decision> {
    const { scope, author } = message.origin;
    const id = Number(number);

    const [schedule] = await schedulesOf(tx).where('scope', '=', scope).where('id', '=', id).execute();
    if (!schedule) throw new Refusal((w) => w.schedule.unknown(id));
    if (!admin && schedule.author !== author) throw new Refusal((w) => w.schedule.notYours(id));

    if (/delete/i.test(verb))
      return schedules.remove(tx, schedule).then(() => notice(w.schedule.deleted(id)));

    const changed = await (/pause/i.test(verb)
      ? schedules.pause(tx, schedule)
      : schedules.resume(tx, schedule));
    return notice(describeSchedule(changed, roster, w), buttonsFor(changed, w));
  }

  return {
    name: 'schedules',
    usage: USAGE,
    args: /^(?:list|(pause|resume|delete)\s+#?(\d{1,9}))?$/i,
    run: async (call) =>
      call.args[0] ? { do: 'write', withinScope: true, write: (tx) => change(tx, call) } : list(call),
  };
}
