import type { Answer, TeamAdmin } from '../../teams/admin.ts';
import { notice } from '../decision.ts';
import { type Call, type Command, forAdmins } from './command.ts';

const FOR_ANYONE = ['records', 'feedback', 'drop'];

export function teamCommand(teams: TeamAdmin): Command {
  function answer({
    message: { origin },
    args: [verb = '', name = '', rest = ''],
    admin,
    signal,
  }: Call): Promise<Answer> {
    const wishes = { actor: origin.author, confirm: rest.replace(/^confirm\s+/i, ''), signal };

    switch (verb.toLowerCase()) {
      case 'show':
        return teams.show(name, signal);
      case 'records':
        return teams.records(name, origin.scope);
      case 'feedback':
        return teams.feedback(name, rest, origin);
      case 'drop':
        return teams.drop(name, rest, origin.scope, admin);
      case 'simplify':
        return teams.simplify(name, wishes);
      case 'rebuild':
        return teams.rebuild(name, wishes);
      case 'rollback':
        return teams.rollback(name, wishes);
      default:
        return teams.list();
    }
  }

  return {
    name: 'team',
    usage: '[show|records|feedback|drop|simplify|rebuild|rollback TEAM …]',
    confides: true,
    args: /^(?:list|(show|records|simplify|rebuild|rollback|(?:feedback|drop)(?=\s+\S+\s+\S))\s+(\S+)(?:\s+(.+))?)?$/is,

    async run(call) {
      const {
        message,
        args: [verb = '', name],
        admin,
        w,
      } = call;
      if (!admin && !verb) return notice(w.help.usage('/team records|feedback|drop TEAM …'));
      if (!admin && !FOR_ANYONE.includes(verb.toLowerCase())) return forAdmins(message, w);

      const { phrase, code } = await answer(call);
      if (!code) return notice(phrase(w));

      const command = `/team ${verb} ${name} confirm ${code}`;
      return notice(`${phrase(w)}\n\n${w.team.toConfirm(command)}`, [{ label: w.team.confirm, command }]);
    },
  };
}
