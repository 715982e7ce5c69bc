// Commands about the roster.

import { Refusal, type Words } from '../../outbox/wording.ts';
import { ACTIONS, type Result, type RosterAdmin } from '../../roster/admin.ts';
import { describeExpert, describeRoster } from '../../roster/describe.ts';
import { mayUse, type Roster } from '../../roster/roster.ts';
import type { Dispatcher } from '../../routing/dispatch.ts';
import { notice } from '../decision.ts';
import type { Call, Command } from './command.ts';

const MOST_RESULTS = 12;
const OPTION = /(?:^|\s+)(?:--|—)(activate|grant)(?=\s|$)/g;

export function expertCommands(
  roster: Roster,
  admin: RosterAdmin,
  dispatcher: Dispatcher,
  stopWithdrawn: () => Promise<number[]>,
): Command[] {
  function show({ message, admin: isAdmin, w }: Call, name: string): string {
    const { author } = message.origin;

    if (name) return describeExpert(isAdmin ? roster.named(name) : roster.usable(name, author), w);
    return describeRoster(isAdmin ? roster.all : roster.active.filter((expert) => mayUse(expert, author)), w);
  }

  async function change({ message, args: [verb = '', rest = ''], w }: Call): Promise<string> {
    const flags = [...rest.matchAll(OPTION)].map(([, flag]) => flag);
    const operand = rest.replace(OPTION, '').trim();
    const options = {
      actor: message.origin.author,
      activate: flags.includes('activate'),
      grant: flags.includes('grant'),
    };

    const action = ACTIONS.find((candidate) => candidate === verb.toLowerCase());
    if (!operand) throw new Refusal((w) => w.help.usage(`/experts ${verb} ${action ? 'EXPERT' : 'FOLDER'}`));
    if (!action) return report(await admin.install(operand.replace(/^["'`“](.*)["'`”]$/, '$1'), options), w);

    // Phones turn two hyphens into a dash.
    const [first = '', ...more] = operand.replaceAll('—', '--').split(/\s+/);
    const results = await (action === 'quarantine'
      ? admin.apply(action, [first], { ...options, reason: more.join(' ') })
      : admin.apply(action, [first, ...more], options));

    const stopped = await stopWithdrawn();
    return [report(results, w), ...(stopped.length > 0 ? [w.roster.stopped(stopped)] : [])].join('\n\n');
  }

  return [
    {
      name: 'experts',
      usage: '[EXPERT]',
      args: new RegExp(`^(?:(install|${ACTIONS.join('|')})\\b\\s*(.*)|(?:list|(?:show\\s+)?(\\S*)))$`, 'is'),
      async run(call) {
        const [verb, , name = ''] = call.args;
        if (!verb) return notice(show(call, name));
        return notice(call.admin ? await change(call) : call.w.access.adminOnly);
      },
    },
    {
      name: 'route',
      usage: 'TEXT',
      args: /^(.+)$/s,
      async run({ message, args: [text = ''], w }) {
        const { choice, refusal, candidates } = dispatcher.dispatch(text, message.origin.author);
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

/** A line for each, or where there are many, the counts and the failures. */
function report(results: Result[], w: Words): string {
  const [only] = results;
  if (!only) return w.roster.nothingToDo;
  if (results.length === 1) return only.phrase(w);

  const failed = results.filter(({ ok }) => !ok);
  const shown = results.length > MOST_RESULTS ? failed.slice(0, MOST_RESULTS) : results;
  const lines = shown.map(({ phrase }) => `- ${phrase(w).replaceAll('\n', '\n  ')}`);
  return [w.roster.tally(results.length - failed.length, failed.length), lines.join('\n')]
    .join('\n\n')
    .trim();
}
