import type { Adapter } from '../../contracts/adapter.ts';
import type { Models } from '../../models/models.ts';
import { undelivered } from '../../outbox/undelivered.ts';
import type { Words } from '../../outbox/wording.ts';
import type { ApiCalls } from '../../store/api-calls.ts';
import type { Db } from '../../store/schema.ts';
import type { Crew } from '../../tasks/crew/crew.ts';
import { latestRuns } from '../../tasks/runs.ts';
import { notice } from '../decision.ts';
import { countSaved } from '../turn/saved.ts';
import { type Command, NO_ARGS } from './command.ts';

export function healthCommand(
  db: Db,
  platforms: Adapter[],
  models: Models,
  apiCalls: ApiCalls,
  crew: Crew,
): Command {
  async function platformLine(adapter: Adapter, w: Words): Promise<string> {
    const { platform } = adapter;
    const { connected, problem = '', reconnects, heardAt } = adapter.status();

    return [
      connected ? w.health.connected(platform, reconnects) : w.health.disconnected(platform, problem),
      connected && heardAt && w.health.heard(w.duration(Date.now() - heardAt)),
      w.health.calls(await apiCalls.thisMonth(platform)),
    ]
      .filter(Boolean)
      .join(' · ');
  }

  return {
    name: 'health',
    usage: '',
    args: NO_ARGS,
    adminOnly: true,

    async run({ w }) {
      const open = await latestRuns(db, { open: true, experts: true });
      const inState = (...states: string[]) => open.filter(({ state }) => states.includes(state)).length;

      const saved = await countSaved(db);

      const lines = [
        ...(await Promise.all(platforms.map((adapter) => platformLine(adapter, w)))),
        ...crewLines(crew, w),
        ...models.status().map(({ model, problem }) => w.health.model(model, problem)),
        ...(models.available() ? [] : [w.health.noModel]),
        w.health.tasks(inState('running', 'reviewing'), inState('queued'), inState('waiting', 'interrupted')),
        ...(saved > 0 ? [w.health.saved(saved)] : []),
        w.health.undelivered((await undelivered(db)).length),
      ];
      return notice(`- ${lines.join('\n- ')}`);
    },
  };
}

function crewLines({ self, others, colleagues }: Crew, w: Words): string[] {
  const lines = others.map(({ role, id, host, presence, seenAt }) =>
    w.crew.member(
      w.crew.roles[role],
      id,
      host,
      presence === 'up' ? undefined : w.duration(Date.now() - seenAt),
    ),
  );
  return self.role === 'gateway' && colleagues.length === 0 ? [...lines, w.crew.noWorker] : lines;
}
