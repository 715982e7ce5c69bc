import type { Command } from 'commander';
import { EXPERT_GROUPS } from '../../contracts/expert.ts';
import type { Action } from '../../roster/admin.ts';
import { command, someWords, wholeNumber } from './parts.ts';

const load = () => import('../expert.ts');

const CHANGES: [Action, string][] = [
  ['validate', "check an expert's dependencies, and run its smoke tests"],
  ['activate', 'give an expert traffic, validating it first if need be'],
  ['deactivate', 'give an expert no more traffic'],
  ['grant', 'grant the permissions that an expert asks for'],
  ['revoke', "take an expert's permissions away"],
  ['quarantine', 'take an expert out of routing, and stop its tasks; words after one id are the reason'],
  ['update', "read an expert's source again"],
  ['rollback', "drop an update that is waiting, or go back to an expert's earlier version"],
  ['remove', 'remove an expert'],
];

export function declareExpert(program: Command): void {
  const expert = program.command('expert').description('install and govern experts');
  const add = (usage: string, description: string) => command(expert, usage, description);

  add('check <source>', 'run admission without installing').action(async (source, flags) =>
    (await load()).check(source, flags),
  );
  add('install <source>', 'install every pack in a folder, a file, an archive, a URL or skillhub:SLUG')
    .option('--activate', 'validate and activate those that pass')
    .option('--grant', 'grant what they ask for')
    .option('--reason <text>', 'why, for the audit')
    .action(async (source, flags) => (await load()).install(source, flags));

  for (const [action, description] of CHANGES) declareChange(add(`${action} [ids...]`, description), action);

  add('waive <id> <finding> <reason...>', 'waive a finding by its number, or all, for this version').action(
    async (id, which, reason, flags) => (await load()).waive(id, which, reason, flags),
  );
  add(
    'edit <id> <field> [values...]',
    'change a field of a card; +x adds to a list, -x takes from it, and nothing resets it',
  )
    .allowUnknownOption()
    .action(async (id, field, values, flags) => (await load()).edit(id, field, values, flags));
  add('try <id>', 'run a request on an expert in any state, with no outside writes')
    .argument('<text...>', 'the request', someWords)
    .action(async (id, words, flags) =>
      (await import('../task.ts')).exec(words, { ...flags, expert: id, trial: true }),
    );

  add('list [filter]', 'list the experts, or those in a state or with a word')
    .option('--page <number>', 'print one page', wholeNumber)
    .option('--size <number>', 'how many a page holds', wholeNumber, 50)
    .action(async (filter, flags) => (await load()).list(filter, flags));
  add('show <id>', "show an expert's card and findings").action(async (id, flags) =>
    (await load()).show(id, flags),
  );
  add('history <id>', 'show who changed an expert, when and why').action(async (id, flags) =>
    (await load()).history(id, flags),
  );
  add('learnt <id>', 'list the requests that routing has learnt for an expert').action(async (id, flags) =>
    (await load()).learnt(id, flags),
  );
  add('forget <id>', 'have routing forget what it learnt for an expert')
    .argument('<task>', "a task's number, or all", (value) => (value === 'all' ? 0 : wholeNumber(value)))
    .action(async (id, task, flags) => (await load()).forget(id, task || undefined, flags));
  add('health', 'show what in the roster needs attention').action(async (flags) =>
    (await load()).health(flags),
  );

  add('new <id> [folder]', 'write a folder to start a new expert from').action(async (id, folder, flags) =>
    (await load()).create(id, folder, flags),
  );
  add('export <id> [place]', "write an expert's pack to a folder or a .tar.gz file").action(
    async (id, place, flags) => (await load()).exportTo(id, place, flags),
  );
}

function declareChange(change: Command, action: Action): void {
  for (const group of EXPERT_GROUPS)
    change.option(`--${group}`, `every ${group === 'all' ? 'installed' : group} expert`);
  if (action === 'activate' || action === 'update') change.option('--grant', 'also grant what it asks for');

  change.option('--reason <text>', 'why, for the audit').action(async (ids: string[], flags) => {
    const reasoned = action === 'quarantine' && !flags.reason;
    const groups = EXPERT_GROUPS.filter((group) => flags[group]).map((group) => `--${group}`);
    const targets = [...(reasoned ? ids.slice(0, 1) : ids), ...groups];
    if (targets.length === 0) change.error('error: name an expert, or a group such as --pending');

    await (await load()).apply(
      action,
      targets,
      reasoned ? { ...flags, reason: ids.slice(1).join(' ') } : flags,
    );
  });
}
