// Commands that end things: a task, a turn in flight, a conversation, a run's changes.

import { Refusal, WORDS } from '../../outbox/wording.ts';
import type { Store } from '../../store/store.ts';
import { latestRuns } from '../../tasks/runs.ts';
import { isOpen } from '../../tasks/states.ts';
import type { Tasks } from '../../tasks/tasks.ts';
import type { Workspaces } from '../../tasks/workspace/workspaces.ts';
import { type Decision, NOTHING, notice } from '../decision.ts';
import { dropTurnsBefore } from '../message.ts';
import { linkedTask } from '../threads.ts';
import { type Call, type Command, NO_ARGS, TASK_NUMBER } from './command.ts';
import { mayChange, ownTask } from './which-task.ts';

export function stopCommands(store: Store, tasks: Tasks, workspaces: Workspaces): Command[] {
  const { db } = store;

  /** In a transaction, so that a turn is either answered or called off, and never both. */
  const dropTurns = ({ message }: Call) =>
    store.transaction((tx) => dropTurnsBefore(tx, message), message.origin.scope);

  async function stillOpen({ message, w }: Call, text: string): Promise<Decision> {
    const { conversation } = message.origin;
    const open = (await latestRuns(db, { conversation, experts: true, open: true })).map(({ task }) => task);
    return notice(open.length > 0 ? w.chat.goesOn(text, open) : text);
  }

  async function stop(call: Call): Promise<Decision> {
    const { message, args, w } = call;
    const linked = await linkedTask(db, message);
    const stoppable = linked && isOpen(linked.state) && mayChange(call, linked);

    // A bare "stop" just after a question means that question, not a task from earlier.
    const dropped = args[0] ? 0 : await dropTurns(call);
    if (!args[0] && !stoppable) {
      if (dropped > 0) return stillOpen(call, w.chat.turnStopped);
      if (!message.addressed) return NOTHING;
    }

    const run = await ownTask(db, call, 'stop');
    if (!isOpen(run.state)) throw new Refusal((w) => w.task.alreadyEnded(run.task));

    const ending = (await workspaces.changed(run))(WORDS[run.origin.language]);
    return {
      do: 'write',
      withinScope: true,
      async write(tx) {
        const stopped = await tasks.stop(tx, run.task, ending);
        if (stopped.parent) return notice(w.plan.stepStopped(run.task, run.root));

        const elsewhere = stopped.origin.conversation !== message.origin.conversation;
        return elsewhere ? notice(w.task.stopped(run.task, '')) : { do: 'nothing', task: run.task };
      },
    };
  }

  return [
    { name: 'stop', usage: '[N]', args: TASK_NUMBER, run: stop },
    {
      name: 'undo',
      usage: '[N]',
      args: TASK_NUMBER,
      async run(call) {
        const run = await ownTask(db, call, 'undo');
        return { do: 'reply', text: (await workspaces.undo(run))(call.w), about: run };
      },
    },
    {
      name: 'new',
      usage: '',
      args: NO_ARGS,
      async run(call) {
        const dropped = await dropTurns(call);
        return stillOpen(call, dropped > 0 ? call.w.chat.freshAndDropped : call.w.chat.fresh);
      },
    },
  ];
}
