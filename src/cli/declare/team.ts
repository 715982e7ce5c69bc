import type { Command } from 'commander';
import { OPERATOR } from '../../contracts/task.ts';
import type { Answer, TeamAdmin, Wishes } from '../../teams/admin.ts';
import { command, someWords } from './parts.ts';

type Work = (teams: TeamAdmin, wishes: Wishes) => Promise<Answer>;

const run = async (options: { json?: boolean; yes?: true }, work: Work) =>
  (await import('../team.ts')).team(options, work);

export function declareTeam(program: Command): void {
  const team = program.command('team').description('see swarm skills, and govern what they learn');
  const withScope = (usage: string, description: string) =>
    command(team, usage, description).option(
      '--scope <chat>',
      "with this chat's own records, such as slack:C123",
      OPERATOR.scope,
    );

  command(team, 'list', 'list the teams').action((options) => run(options, (teams) => teams.list()));
  command(team, 'show <team>', "show a team's plan and its limits").action((name, options) =>
    run(options, (teams, { signal }) => teams.show(name, signal)),
  );
  withScope('records <team>', 'list what it has learnt, best first').action((name, options) =>
    run(options, (teams) => teams.records(name, options.scope)),
  );
  command(team, 'feedback <team>', 'add a record for every chat')
    .argument('<text...>', 'the advice, after "ROLE:" if it is for one role', someWords)
    .action((name, words, options) => run(options, (teams) => teams.feedback(name, words.join(' '))));
  withScope('drop <team> <record>', 'remove one record').action((name, id, options) =>
    run(options, (teams) => teams.drop(name, id, options.scope, true)),
  );

  for (const [verb, description] of [
    ['simplify', 'drop weak records, and merge those that say the same'],
    ['rebuild', 'build the good records into a new version'],
  ] as const) {
    command(team, `${verb} <team>`, description)
      .option('--yes', 'do it, instead of showing what it would do')
      .action((name, options) => run(options, (teams, wishes) => teams[verb](name, wishes)));
  }
  command(team, 'rollback <team>', 'go back to the version before').action((name, options) =>
    run(options, (teams, wishes) => teams.rollback(name, wishes)),
  );
}
