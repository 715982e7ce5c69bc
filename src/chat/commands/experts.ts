// Commands about the roster.

import type { Dispatcher } from '../../routing/dispatch.ts';
import { notice } from '../decision.ts';
import { type Command, forAdmins } from './command.ts';
import { changeVerbs } from './roster/change.ts';
import { lookVerbs, overview } from './roster/look.ts';
import type { Parts } from './roster/verb.ts';

export function expertCommands(parts: Parts, dispatcher: Dispatcher): Command[] {
  const verbs = [...lookVerbs(parts), ...changeVerbs(parts)];

  return [
    {
      name: 'experts',
      usage: '[EXPERT]',
      confides: true,
      args: new RegExp(`^(?:(${verbs.map(({ name }) => name).join('|')})(?:\\s+(.*))?|(\\S*))$`, 'is'),

      async run(call) {
        const [word = '', rest = '', name = ''] = call.args;
        const verb = verbs.find((candidate) => candidate.name === (word.toLowerCase() || (name && 'show')));
        if (!verb) return overview(parts, call);
        if (!verb.forAnyone && !call.admin) return forAdmins(call.message, call.w);

        // Phones turn two hyphens into a dash.
        const operands = verb.args
          .exec((rest || name).replace(/(?<=^|\s)—(?=[a-z])/g, '--').trim())
          ?.slice(1);
        if (!operands) return notice(call.w.help.usage(`/experts ${verb.name} ${verb.usage}`));
        return verb.run({ ...call, args: operands.map((operand) => operand ?? '') });
      },
    },
    {
      name: 'route',
      usage: 'TEXT',
      args: /^(.+)$/s,
      async run({ message, args: [text = ''], w }) {
        const { choice, refusal, candidates } = await dispatcher.dispatch(text, message.origin.author);
        if (refusal) throw refusal;

        const scores = candidates.slice(0, 3).map(({ id, score }) => `${id} ${score.toFixed(2)}`);
        const verdict = choice
          ? w.route.sure(choice.expert.card.title[w.language], choice.reason(w))
          : w.route.unsure;
        return notice(w.route.dryRun(scores, verdict));
      },
    },
  ];
}
