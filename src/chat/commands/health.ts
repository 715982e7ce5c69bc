import type { Adapter } from '../../contracts/adapter.ts';
import type { Models } from '../../models/models.ts';
import type { Db } from '../../store/schema.ts';
import { latestRuns } from '../../tasks/runs.ts';
import { notice } from '../decision.ts';
import { type Command, NO_ARGS } from './command.ts';

export function healthCommand(db: Db, platforms: Adapter[], models: Models): Command {
  return {
    name: 'health',
    usage: '',
    args: NO_ARGS,
    adminOnly: true,

    async run({ w: { health: w } }) {
      const open = await latestRuns(db, { open: true, experts: true });
      const inState = (...states: string[]) => open.filter(({ state }) => states.includes(state)).length;

      const { undelivered } = await db
        .selectFrom('outbox')
        .select(({ fn }) => fn.countAll().as('undelivered'))
        .where('state', 'in', ['pending', 'failed'])
        .where('error', 'is not', null)
        .executeTakeFirstOrThrow();

      const lines = [
        ...platforms.map((adapter) => {
          const { connected, problem = '', reconnects } = adapter.status();
          return connected
            ? w.connected(adapter.platform, reconnects)
            : w.disconnected(adapter.platform, problem);
        }),
        models.available() ? w.model : w.noModel,
        w.tasks(inState('running', 'reviewing'), inState('queued'), inState('waiting', 'interrupted')),
        w.undelivered(Number(undelivered)),
      ];
      return notice(`- ${lines.join('\n- ')}`);
    },
  };
}
