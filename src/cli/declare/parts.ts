// Pieces for declaring commands.

import { type Command, InvalidArgumentError } from 'commander';

export function command(parent: Command, usage: string, description: string): Command {
  return parent.command(usage).description(description).option('--json', 'print JSON');
}

export function someWords(word: string, earlier: string[] = []): string[] {
  if (earlier.length === 0 && !word.trim()) throw new InvalidArgumentError('It is empty.');
  return [...earlier, word];
}

export function wholeNumber(value: string): number {
  if (!/^#?[1-9]\d{0,6}$/.test(value)) throw new InvalidArgumentError('Expected a number, such as 12.');
  return Number(value.replace('#', ''));
}
