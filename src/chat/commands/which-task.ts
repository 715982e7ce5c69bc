import { Refusal } from '../../outbox/wording.ts';
import type { Db } from '../../store/schema.ts';
import { latestRun, latestRuns, type Run } from '../../tasks/runs.ts';
import { linkedTask } from '../threads.ts';
import type { Call } from './command.ts';

/**
 * The task that a command means: the one numbered, else that of its thread or quote, else the person's only
 * open task, else their latest. A task of another chat is reported as unknown, exactly like one that never was.
 */
export async function whichTask(db: Db, { message, args: [number] }: Call, command: string): Promise<Run> {
  const { scope, author } = message.origin;

  if (number) {
    const run = await latestRun(db, { id: Number(number), scope });
    if (!run) throw new Refusal((w) => w.task.unknown(Number(number)));
    return run;
  }

  const linked = await linkedTask(db, message);
  if (linked) return linked;

  const own = (runs: Run[]) => runs.filter(({ requester }) => requester === author);
  const open = own(await latestRuns(db, { scope, experts: true, open: true }));
  if (open.length > 1)
    throw new Refusal((w) =>
      w.task.which(
        command,
        open.map(({ task, title }) => ({ task, title })),
      ),
    );

  const run = open[0] ?? own(await latestRuns(db, { scope, experts: true, limit: 50 }))[0];
  if (!run) throw new Refusal((w) => w.task.none);
  return run;
}

export function mayChange({ message, admin }: Call, { requester, origin }: Run): boolean {
  return admin || [requester, origin.author].includes(message.origin.author);
}

/** The task that a command means, if this person may stop or change it. */
export async function ownTask(db: Db, call: Call, command: string): Promise<Run> {
  const run = await whichTask(db, call, command);
  if (!mayChange(call, run)) throw new Refusal((w) => w.access.notYours(run.task));
  return run;
}
