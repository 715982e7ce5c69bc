// Commands about the roster.

import type { Dispatcher } from '../../routing/dispatch.ts';
import { notice } from '../decision.ts';
import { type Command, forAdmins } from './command.ts';
import { changeVerbs } from './roster/change.ts';
import { lookVerbs, overview } from './roster/look.ts';
import type { Parts, Verb } from './roster/verb.ts';

/** Two scores this near, and this high, are a tie. */
const TIE = { within: 0.1, above: 0.4 };

export function expertCommands(parts: Parts, dispatcher: Dispatcher): Command[] {
  const verbs = [...lookVerbs(parts), ...changeVerbs(parts)];
  const names = verbs.map(({ name }) => name);

  return [
    {
      name: 'experts',
      usage: '[EXPERT|list WORD]',
      verbs: names,
      confides: true,
      args: new RegExp(`^(?:(${names.join('|')})(?:\\s+(.*))?|(\\S*))$`, 'is'),
      adminHelp: ({ help }) => {
        const lines = verbs.map((verb) => `- \`${usageOf(verb)}\` ${help.verbs[verb.name]}`);
        return `${lines.join('\n')}\n\n${help.groups}`;
      },

      async run(call) {
        const [word = '', rest = '', name = ''] = call.args;
        const verb = verbs.find((candidate) => candidate.name === (word.toLowerCase() || (name && 'show')));
        if (!verb) return overview(parts, call);
        if (!verb.forAnyone && !call.admin) return forAdmins(call.message, call.w);

        // Phones turn two hyphens into a dash.
        const operands = verb.args
          .exec((rest || name).replace(/(?<=^|\s)(?:[—–]+|－－)(?=[a-z])/g, '--').trim())
          ?.slice(1);
        if (!operands) return notice(call.w.help.explained(usageOf(verb), call.w.help.verbs[verb.name]));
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
        const [first = 0, second = 0] = candidates.map(({ score }) => score);
        const tied = second >= TIE.above && first - second <= TIE.within;
        const verdict = choice
          ? w.route.sure(choice.expert.card.title[w.language], choice.reason(w))
          : w.route[tied ? 'close' : 'unsure'];
        return notice(w.route.dryRun(scores, verdict));
      },
    },
  ];
}

function usageOf({ name, usage }: Verb): string {
  return `/experts ${name} ${usage}`.trim();
}
