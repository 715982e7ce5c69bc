import type { Outbox } from '../../outbox/outbox.ts';
import { NOTHING, notice } from '../decision.ts';
import { forgetPerson, type Holdings } from '../memory/forget.ts';
import type { Command } from './command.ts';

export function forgetCommand(holdings: Holdings, outbox: Outbox): Command {
  return {
    name: 'forget',
    usage: 'me',
    args: /^(?:me|我)?(?:\s+confirm\s+(\S+))?$/i,

    async run({ message: { origin }, args: [confirmed], w: { memory: w } }) {
      // The button names its person, since anyone in a group can press it.
      const command = `/forget me confirm ${origin.address?.user}`;
      if (confirmed !== origin.address?.user)
        return notice(w.reallyForget(command), [{ label: w.forgetMe, command }]);

      // The message itself goes with the rest, so the answer is posted from here.
      await forgetPerson(holdings, origin.author, (tx, counts) =>
        outbox.post(tx, { origin, purpose: 'notice', message: { text: w.forgotten(counts) } }),
      );
      return NOTHING;
    },
  };
}
