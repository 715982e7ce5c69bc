import type { Command } from 'commander';
import { command, someWords, wholeNumber } from './parts.ts';

const load = () => import('../memory.ts');

export function declareMemory(program: Command): void {
  const memory = program.command('memory').description('see and change what the bot remembers');

  const ofNotebook = (usage: string, description: string) =>
    command(memory, usage, description)
      .option('--user <person>', "this person's USER.md, such as slack:U123; by default, the terminal's")
      .option('--expert <id>', "this expert's MEMORY.md")
      .option('--scope <chat>', "the chat of the expert's, such as slack:C123; by default, the terminal");

  command(memory, 'list', 'list every notebook').action(async (options) => (await load()).list(options));
  ofNotebook('show', 'print a notebook').action(async (options) => (await load()).show(options));
  ofNotebook('export [file]', 'write it as plain text').action(async (file, options) =>
    (await load()).exportTo(file, options),
  );
  ofNotebook('import <file>', 'replace it with a file, or with - for standard input').action(
    async (file, options) => (await load()).importFrom(file, options),
  );
  ofNotebook('edit', 'change it in $EDITOR').action(async (options) => (await load()).edit(options));
  ofNotebook('add', 'add an entry')
    .argument('<text...>', 'the entry', someWords)
    .action(async (words, options) => (await load()).add(words, options));
  ofNotebook('remove', 'remove an entry')
    .argument('<number>', 'its place, from 1', wholeNumber)
    .action(async (number, options) => (await load()).remove(number, options));
  ofNotebook('clear', 'remove every entry').action(async (options) => (await load()).clear(options));

  command(memory, 'search', "search one chat's past messages and results")
    .argument('<words...>', 'what to look for', someWords)
    .option('--scope <chat>', 'such as slack:C123; by default, the terminal')
    .action(async (words, options) => (await load()).find(words, options));
  command(memory, 'forget <person>', 'remove all that is held of a person, such as slack:U123').action(
    async (person, options) => (await load()).forget(person, options),
  );
}
