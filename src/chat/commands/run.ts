import { nearest } from '../../contracts/nearest.ts';
import { WORDS } from '../../outbox/wording.ts';
import type { Roster } from '../../roster/roster.ts';
import type { Db } from '../../store/schema.ts';
import type { Access } from '../access.ts';
import { type Decision, NOTHING, notice } from '../decision.ts';
import { parseRuling } from '../inbox/rulings.ts';
import type { Message } from '../message.ts';
import { type Command, forAdmins } from './command.ts';
import { explain } from './help.ts';
import { parseCommand } from './parse.ts';

/** Commands wait for no model, no turn and no run slot. A click is its button's command, from whoever clicked. */
export function runCommands(commands: Command[], db: Db, access: Access, roster: Roster) {
  return async (message: Message, signal: AbortSignal): Promise<Decision> => {
    const w = WORDS[message.origin.language];
    // The inbox has already found it to be a command, so here its slash is optional.
    const { name = '', args = '' } =
      parseRuling(message) ?? parseCommand({ ...message, via: 'slash' }, commands) ?? {};

    const command = commands.find((candidate) => candidate.name === name);
    if (!command) {
      const names = commands.map((candidate) => candidate.name);
      return message.addressed ? notice(w.help.unknown(name, nearest(name, names))) : NOTHING;
    }

    const discreet = message.address.public && (command.adminOnly || command.confides);
    const admin = !discreet && (await access.roleOf(db, message)) === 'admin';
    if (command.adminOnly && !admin) return forAdmins(message, w);

    const groups = command.args.exec(args)?.slice(1);
    if (!groups) {
      const verb = nearest(args.split(/\s/, 1).join().toLowerCase(), command.verbs ?? []);
      return notice(verb ? w.help.didYouMean(`/${name} ${args.replace(/^\S+/, verb)}`) : explain(command, w));
    }

    await roster.refresh();
    return command.run({ message, args: groups.map((group) => group ?? ''), admin, w, signal });
  };
}
