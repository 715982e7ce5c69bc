import type { Command } from 'commander';
import { command, someWords, wholeNumber } from './parts.ts';

const load = () => import('../task.ts');

export function declareTask(program: Command): void {
  const task = program.command('task').description('run and inspect tasks');
  const aboutTask = (name: string, description: string) =>
    command(task, name, description).argument('<id>', "the task's number", wholeNumber);

  command(task, 'exec', 'run a task, and print its result')
    .argument('<text...>', 'the request', someWords)
    .option('--expert <id>', 'the expert to use, instead of routing')
    .option('--cwd <folder>', 'work on a clone of this repository, or in this plain folder')
    .option('--key <key>', 'one key makes one task, however often it is sent')
    .option('--no-wait', 'print the task at once')
    .action(async (words, options) => (await load()).exec(words, options));
  command(task, 'list', 'list the latest tasks').action(async (options) => (await load()).list(options));

  aboutTask('status', 'show where a task stands').action(async (id, options) =>
    (await load()).show(id, options),
  );
  aboutTask('result', "show a task's result").action(async (id, options) => (await load()).show(id, options));
  aboutTask('wait', "wait for a task's result").action(async (id, options) =>
    (await load()).wait(id, options),
  );
  aboutTask('cancel', 'stop a task').action(async (id, options) =>
    (await load()).change('cancel', id, options),
  );
  aboutTask('undo', "take back the last run's changes to the workspace").action(async (id, options) =>
    (await load()).change('undo', id, options),
  );
  for (const [ruling, verb] of [
    ['approve', 'allow'],
    ['deny', 'refuse'],
  ] as const) {
    aboutTask(ruling, `${verb} the act or the grant that a task is waiting for`)
      .option('--no-wait', 'print the task at once')
      .action(async (id, options) => (await load()).decide(ruling, id, options));
  }
  aboutTask('continue', 'answer, steer or continue a task')
    .argument('<text...>', 'what to tell it', someWords)
    .option('--no-wait', 'print the task at once')
    .action(async (id, words, options) => (await load()).resume(id, words, options));
}
