// The command line. Each command's code is loaded only when it is called.

import { readFileSync } from 'node:fs';
import { type Command, CommanderError, Option, program } from 'commander';
import { productPath } from '../config/product.ts';
import { InputError } from '../config/yaml.ts';
import { ROLES } from '../contracts/crew.ts';
import { Refusal } from '../outbox/wording.ts';
import { command, someWords, wholeNumber } from './declare.ts';
import { declareEval } from './declare-eval.ts';
import { declareExpert } from './declare-expert.ts';
import { declareMemory } from './declare-memory.ts';
import { declareSetup } from './declare-setup.ts';
import { declareTeam } from './declare-team.ts';
import { EXIT, Failure } from './output.ts';
import { forShell } from './shell-words.ts';

const taskCommands = () => import('./task.ts');

function aboutTask(name: string, description: string): Command {
  return command(task, name, description).argument('<id>', "the task's number", wholeNumber);
}

program
  .name('skillmoe')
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
  .option('--file <path>', 'attach a file; may be repeated', (path, paths: string[] = []) => [...paths, path])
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

const task = program.command('task').description('run and inspect tasks');

command(task, 'exec', 'run a task, and print its result')
  .argument('<text...>', 'the request', someWords)
  .option('--expert <id>', 'the expert to use, instead of routing')
  .option('--cwd <folder>', 'work on a clone of this repository, or in this plain folder')
  .option('--key <key>', 'one key makes one task, however often it is sent')
  .option('--no-wait', 'print the task at once')
  .action(async (words, options) => (await taskCommands()).exec(words, options));
command(task, 'list', 'list the latest tasks').action(async (options) =>
  (await taskCommands()).list(options),
);

aboutTask('status', 'show where a task stands').action(async (id, options) =>
  (await taskCommands()).show(id, options),
);
aboutTask('result', "show a task's result").action(async (id, options) =>
  (await taskCommands()).show(id, options),
);
aboutTask('wait', "wait for a task's result").action(async (id, options) =>
  (await taskCommands()).wait(id, options),
);
aboutTask('cancel', 'stop a task').action(async (id, options) =>
  (await taskCommands()).change('cancel', id, options),
);
aboutTask('undo', "take back the last run's changes to the workspace").action(async (id, options) =>
  (await taskCommands()).change('undo', id, options),
);
for (const [ruling, verb] of [
  ['approve', 'allow'],
  ['deny', 'refuse'],
] as const) {
  aboutTask(ruling, `${verb} the act or the grant that a task is waiting for`)
    .option('--no-wait', 'print the task at once')
    .action(async (id, options) => (await taskCommands()).decide(ruling, id, options));
}
aboutTask('continue', 'answer, steer or continue a task')
  .argument('<text...>', 'what to tell it', someWords)
  .option('--no-wait', 'print the task at once')
  .action(async (id, words, options) => (await taskCommands()).resume(id, words, options));

// A reader that has seen enough, such as `head`, is no error.
process.stdout.on('error', () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT.wrongCall;
  } else {
    const explained = error instanceof Failure || error instanceof InputError || error instanceof Refusal;
    console.error(
      explained || (error instanceof Error && 'syscall' in error) ? forShell(error.message) : error,
    );
    process.exitCode = EXIT.failed;
  }
}

// An SDK's timers and idle sockets would keep the process alive.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
