import { WORDS, type Words } from '../../outbox/wording.ts';
import { notice } from '../decision.ts';
import { type Command, usageOf } from './command.ts';

/** These get a line each. The rest are mostly reached by a button, and are only named. */
const EVERYDAY: Command['name'][] = [
  'tasks',
  'status',
  'stop',
  'undo',
  'new',
  'ask',
  'experts',
  'schedules',
  'memory',
];

export function helpCommand(
  table: () => Command[],
  slashOn: (platform: string) => string | undefined,
): Command {
  return {
    name: 'help',
    confides: true,
    usage: '[COMMAND]',
    args: new RegExp(`^(?:[/!]?(${Object.keys(WORDS.en.help.commands).join('|')}))?$`, 'i'),

    async run({ message, args: [wanted = ''], admin, w: all }) {
      const w = all.help;
      const one = table().find(({ name }) => name === wanted.toLowerCase());
      if (one) return notice([explain(one, all), admin && one.adminHelp?.(all)].filter(Boolean).join('\n\n'));

      const rest = table().filter(({ name }) => !EVERYDAY.includes(name));
      const named = (commands: Command[]) => commands.map(({ name }) => `/${name}`);
      const slash = slashOn(message.address.platform);

      const parts = [
        w.intro,
        EVERYDAY.map((name) => `- \`/${name}\` ${w.commands[name]}`).join('\n'),
        w.others(named(rest.filter(({ adminOnly }) => !adminOnly))),
        admin && w.forAdmins(['/experts install', ...named(rest.filter(({ adminOnly }) => adminOnly))]),
        w.details,
        slash && w.withSlash(slash),
      ];
      return notice(parts.filter(Boolean).join('\n\n'));
    },
  };
}

/** How it is written, what it is for, and an example where the form alone would leave a doubt. */
export function explain(command: Command, { help: w }: Words): string {
  const examples = w.examples[command.name];
  return [w.explained(usageOf(command), w.commands[command.name]), examples && w.forExample(examples)]
    .filter(Boolean)
    .join('\n');
}
