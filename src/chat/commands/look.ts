// Commands that show tasks, and change nothing.

import type { Words } from '../../outbox/wording.ts';
import type { Roster } from '../../roster/roster.ts';
import type { Db } from '../../store/schema.ts';
import { workersOf } from '../../tasks/family.ts';
import { status, titleOf } from '../../tasks/messages.ts';
import { latestRuns, type Run } from '../../tasks/runs.ts';
import { isOpen, isWorking } from '../../tasks/states.ts';
import type { Tasks } from '../../tasks/tasks.ts';
import { NOTHING, notice } from '../decision.ts';
import { type Command, NO_ARGS, TASK_NUMBER } from './command.ts';
import { whichTask } from './which-task.ts';

const MOST_OPEN = 20;
const MOST_ENDED = 5;

export function lookCommands(db: Db, tasks: Tasks, roster: Roster): Command[] {
  const line = (run: Run, w: Words) => status(run, titleOf(run, roster, w), w, Date.now());

  return [
    {
      name: 'tasks',
      usage: '',
      args: NO_ARGS,
      async run({ message: { origin }, w }) {
        const filter = { scope: origin.scope, experts: true };
        const open = await latestRuns(db, { ...filter, open: true, limit: MOST_OPEN });
        const recent = await latestRuns(db, { ...filter, limit: MOST_ENDED + open.length });
        const runs = [...open, ...recent.filter(({ state }) => !isOpen(state)).slice(0, MOST_ENDED)];

        return notice(
          runs.map((run) => `- ${line(run, w)} ${w.quoted(run.title)}`).join('\n') || w.task.none,
        );
      },
    },
    {
      name: 'status',
      usage: '[N]',
      args: TASK_NUMBER,
      async run(call) {
        const run = await whichTask(db, call, 'status');
        const steps = run.team ? (await workersOf(db, run)).map((step) => `- ${line(step, call.w)}`) : [];
        return { do: 'notice', text: [line(run, call.w), ...steps].join('\n'), about: run };
      },
    },
    {
      name: 'result',
      usage: '[N]',
      args: TASK_NUMBER,
      async run(call) {
        const run = await whichTask(db, call, 'result');
        if (isWorking(run.state) || run.untold) return { do: 'notice', text: line(run, call.w), about: run };

        return {
          do: 'write',
          withinScope: true,
          write: (tx) => tasks.tell(tx, run, call.message.origin).then(() => NOTHING),
        };
      },
    },
  ];
}
