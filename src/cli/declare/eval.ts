import type { Command } from 'commander';
import { command, wholeNumber } from './parts.ts';

const load = () => import('../eval/eval.ts');

export function declareEval(program: Command): void {
  const evaluate = program.command('eval').description('measure routing and whole tasks on a file of cases');

  const add = (name: string, description: string) =>
    command(evaluate, `${name} [cases]`, description)
      .option('--no-model', 'call no model')
      .option('--repeat <number>', 'run every case this many times', wholeNumber, 1)
      .option('--naive', 'also run the cases with every expert in one prompt')
      .option('--save <file>', 'write the report to a file')
      .option('--against <file>', 'show the difference from a saved report');

  add('routing', 'route {"text", "expert"} lines, or the shipped cases')
    .option('--cards <file>', 'route over {"id", "description", "examples"} lines instead of the roster')
    .action(async (cases, options) => (await load()).evaluate('routing', cases, options));
  add('tasks', 'run {"text", "expert", "expect", "files"} lines as tasks, or the shipped cases').action(
    async (cases, options) => (await load()).evaluate('tasks', cases, options),
  );
}
