// Where a DM's notes are kept. The table is chosen in two steps, so that nobody chooses it without being told who can see it.

import type { Knowledge } from '../../memory/knowledge.ts';
import { notice } from '../decision.ts';
import type { Command } from './command.ts';

export function notesCommand(knowledge: Knowledge): Command {
  return {
    name: 'notes',
    usage: '[table|private]',
    args: /^(?:(private)|table(?:\s+(confirm))?)?$/i,

    async run({ message: { origin, address }, args: [kept, confirmed], w: { notes: w } }) {
      const { table } = knowledge;
      if (!table) return notice(w.place.onlyHere);
      if (!address.direct) return notice(w.place.group(address.public ? undefined : table.url));

      if (!kept && !confirmed) {
        return (await knowledge.hasChosenTable(origin.scope))
          ? notice(w.place.table(table.url))
          : notice(w.place.offer(table.url), [{ label: w.place.choose, command: '/notes table confirm' }]);
      }
      return {
        do: 'write',
        withinScope: true,
        async write(tx) {
          await knowledge.chooseTable(tx, origin, !kept);
          return notice(kept ? w.place.private : w.place.table(table.url));
        },
      };
    },
  };
}
