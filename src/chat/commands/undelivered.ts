import { oneLine } from '../../contracts/text.ts';
import { discard, redeliver, undelivered } from '../../outbox/undelivered.ts';
import type { Store } from '../../store/store.ts';
import { notice } from '../decision.ts';
import type { Command } from './command.ts';

const MOST_LISTED = 15;

export function undeliveredCommand({ db, queue }: Store): Command {
  return {
    name: 'undelivered',
    usage: '[retry|drop N|all]',
    args: /^(?:(retry|drop)\s+(?:#?(\d{1,9})|all))?$/i,
    adminOnly: true,

    async run({ args: [verb = '', number], w }) {
      const id = number ? Number(number) : undefined;

      if (verb) {
        const retries = verb.toLowerCase() === 'retry';
        return {
          do: 'write',
          async write(tx) {
            const messages = await (retries ? redeliver(tx, queue, id) : discard(tx, id));
            return notice(
              messages > 0 ? w.undelivered[retries ? 'retrying' : 'dropped'](messages) : w.undelivered.noSuch,
            );
          },
        };
      }

      const rows = await undelivered(db);
      const lines = rows.slice(-MOST_LISTED).map(({ id, scope, task_id, state, error, created_at }) => {
        const age = w.duration(Date.now() - created_at);
        return `- ${w.undelivered.line(id, scope, task_id, age, state === 'pending')} ${oneLine(error ?? '', 200)}`;
      });
      return notice([w.health.undelivered(rows.length), lines.join('\n')].join('\n\n').trim());
    },
  };
}
