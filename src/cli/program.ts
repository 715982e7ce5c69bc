// Every command and flag. A command's code is loaded only when it is called.

import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { productPath } from '../config/product.ts';
import { ROLES } from '../contracts/crew.ts';
import { declareEval } from './declare/eval.ts';
import { declareExpert } from './declare/expert.ts';
import { declareMemory } from './declare/memory.ts';
import { command, wholeNumber } from './declare/parts.ts';
import { declareSetup } from './declare/setup.ts';
import { declareTask } from './declare/task.ts';
import { declareTeam } from './declare/team.ts';

export function buildProgram(): Command {
  const program = new Command('skillmoe')
    .description('A chat gateway for AI experts')
    .version(JSON.parse(readFileSync(productPath('package.json'), 'utf8')).version)
    .exitOverride();

  program
    .command('start')
    .description('run the gateway; with no platform configured, chat in this terminal')
    .addOption(
      new Option('--role <role>', 'on PostgreSQL: talk to people, run experts, or do both')
        .choices(ROLES)
        .default('all'),
    )
    .action(async (options) => (await import('./start.ts')).start(options));

  command(program, 'console', 'print the link that opens the console in a browser')
    .option('--reset', 'make a new link, and lock out every browser that has the old one')
    .action(async (options) => (await import('./console.ts')).printLink(options));

  declareSetup(program);

  command(program, 'chat [text...]', 'talk to the bot; with text, one request through to its result')
    .option('--file <path>', 'attach a file; may be repeated', (path, paths: string[] = []) => [
      ...paths,
      path,
    ])
    .action(async (words, options) => (await import('./chat.ts')).chat(words, options));

  command(
    program,
    'route [text...]',
    'show where a request would go; with no text, one line out for each {"text"} line in',
  )
    .option('--no-model', 'use the local router alone')
    .option('--cards <file>', 'route over {"id", "description", "examples"} lines instead of the roster')
    .action(async (words, options) => (await import('./route.ts')).route(words, options));

  command(program, 'usage', 'show spend by expert, model and person')
    .option('--days <number>', 'how far back, today included', wholeNumber, 30)
    .option('--tiers', 'show how the economy and the strong models have done, with suggestions')
    .option('--accept <expert>', "apply that report's suggestion for one expert")
    .action(async (options) => (await import('./usage.ts')).usage(options));

  command(
    program,
    'backup [path]',
    'save the store and the configuration in one file; the gateway may be running',
  )
    .option('--no-env', 'leave out .env')
    .option('--sqlite', "save the home's SQLite file, even if `database` is set")
    .action(async (path, options) => (await import('./backup.ts')).backup(path, options));

  command(program, 'restore <file>', 'go back to a backup; what the home has now is set aside')
    .option('--resume', 'let open tasks go on; only if no gateway has run since the backup')
    .action(async (file, options) => (await import('./backup.ts')).restore(file, options));

  declareEval(program);
  declareExpert(program);
  declareMemory(program);
  declareTeam(program);
  declareTask(program);

  return program;
}
