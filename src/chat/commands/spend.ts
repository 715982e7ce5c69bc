// Commands about what models cost.

import { describeUsage } from '../../models/describe.ts';
import { usageReport } from '../../models/usage.ts';
import type { Db, Tx } from '../../store/schema.ts';
import { unpause } from '../../tasks/directions.ts';
import type { Tasks } from '../../tasks/tasks.ts';
import { describeTrust } from '../../tasks/tiers/describe.ts';
import { acceptSuggestion, trustReport } from '../../tasks/tiers/trust.ts';
import type { Workspaces } from '../../tasks/workspace/workspaces.ts';
import { notice } from '../decision.ts';
import { type Command, TASK_NUMBER } from './command.ts';
import { ownTask } from './which-task.ts';

export function spendCommands(
  db: Db,
  tasks: Tasks,
  workspaces: Workspaces,
  timeZone: string | undefined,
): Command[] {
  return [
    {
      name: 'more',
      usage: '[N]',
      args: TASK_NUMBER,
      startsWork: true,
      async run(call) {
        const { task } = await ownTask(db, call, 'more');
        return {
          do: 'write',
          withinScope: true,
          write: (tx) => unpause(tx, tasks, task).then(() => ({ do: 'nothing', task })),
        };
      },
    },
    {
      name: 'keep',
      usage: '[N]',
      args: TASK_NUMBER,
      async run(call) {
        const run = await ownTask(db, call, 'keep');
        const { task } = run;
        const files = await workspaces.written(run);
        const report = { text: call.w.budget.kept(files.length), files, sources: [], risks: [] };

        return {
          do: 'write',
          withinScope: true,
          write: (tx) => unpause(tx, tasks, task, report).then(() => ({ do: 'nothing', task })),
        };
      },
    },
    {
      name: 'usage',
      usage: '[DAYS] [tiers|accept EXPERT]',
      args: /^([1-9]\d{0,3})?\s*(?:(tiers)|accept\s+(\S+))?$/i,
      adminOnly: true,
      async run({ message, args: [given, tiers, expert], w }) {
        const days = Number(given || 30);

        if (expert) {
          const accept = (tx: Tx) => acceptSuggestion(tx, expert, days, message.origin.author);
          return { do: 'write', write: async (tx) => notice(w.tiers.accepted(expert, await accept(tx))) };
        }
        if (tiers)
          return notice(describeTrust(await trustReport(db, days), days, `/usage ${days} accept`, w));
        return notice(describeUsage(await usageReport(db, days, timeZone), days, w));
      },
    },
  ];
}
