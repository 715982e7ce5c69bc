// Splits a Markdown file into its fields and its body, and says what it had to guess. It never throws.

import type { Fields } from './loose.ts';
import { readLooseYaml } from './loose-yaml.ts';

export interface Guess {
  rule: 'loose-yaml' | 'late-header' | 'unfenced-header' | 'doubled-header';
  line: number;
}

export interface FrontMatter {
  fields: Fields;
  body: string;
  /** The line of each key, counted from 1. */
  lines: Map<string, number>;
  guesses: Guess[];
}

/** Indexes of lines: the keys run from `start` up to `end`, and the body begins at `next`. */
interface Block {
  start: number;
  end: number;
  next: number;
  guess?: Guess['rule'];
}

const LATEST_START = 12;
const MOST_LINES = 1000;

const isFence = (line: string) => /^-{3,5}$/.test(line.trimEnd());
const isKey = (line: string) => /^\s{0,8}["']?[\w-]{1,60}["']? ?[:：]/.test(line);
const isTelling = (line: string) => /^(name|description|scene) ?[:：]/i.test(line);

export function readFrontMatter(source: string): FrontMatter {
  const lines = source.replace(/^\uFEFF/, '').split(/\r\n?|\n/);

  const block = fencedBlock(lines, 0) ?? unfencedBlock(lines);
  if (!block) return { fields: {}, body: lines.join('\n').trim(), lines: new Map(), guesses: [] };

  const first = readBlock(lines, block);
  const again = fencedBlock(lines, block.next);
  if (!again || again.guess || !lines.slice(again.start, again.end).some(isTelling)) return first;

  const second = readBlock(lines, again);
  return {
    fields: { ...second.fields, ...first.fields },
    body: second.body,
    lines: new Map([...second.lines, ...first.lines]),
    guesses: [...first.guesses, { rule: 'doubled-header', line: again.start }],
  };
}

function readBlock(lines: string[], { start, end, next, guess }: Block): FrontMatter {
  // Pasting from a web page can lose the break after the name.
  const keys = lines
    .slice(start, end)
    .join('\n')
    .replace(/^(name: [\w-]{1,64})(description: )/m, '$1\n$2');
  const yaml = readLooseYaml('\n'.repeat(start) + keys);

  const guesses: Guess[] = [];
  if (guess) guesses.push({ rule: guess, line: Math.max(start, 1) });
  if (yaml.guessedAt) guesses.push({ rule: 'loose-yaml', line: yaml.guessedAt });

  return { fields: yaml.fields, body: lines.slice(next).join('\n').trim(), lines: yaml.lines, guesses };
}

function fencedBlock(lines: string[], from: number): Block | undefined {
  const opening = lines.slice(from, from + LATEST_START).findIndex((line) => isFence(line.trimStart()));
  if (opening < 0) return undefined;

  const start = from + opening + 1;
  const length = lines.slice(start, start + MOST_LINES).findIndex(isFence);
  if (length < 0) return undefined;

  const above = lines.slice(from, start - 1);
  const inside = lines.slice(start, start + length);
  const block = { start, end: start + length, next: start + length + 1 };
  const firstWords = inside.find((line) => line.trim() && !line.startsWith('#')) ?? '';

  // Two rules in the prose are not front matter, and neither is a sample in a code block.
  if (above.every((line) => !line.trim())) {
    return !firstWords || isKey(firstWords) || inside.some(isTelling) ? block : undefined;
  }
  if (above.some((line) => isTelling(line) || line.startsWith('```')) && from === 0) {
    return opening === 1 && inside.some(isTelling) ? { ...block, guess: 'late-header' } : undefined;
  }
  return isKey(firstWords) && inside.some(isTelling) ? { ...block, guess: 'late-header' } : undefined;
}

function unfencedBlock(lines: string[]): Block | undefined {
  const start = lines.slice(0, 4).findIndex(isTelling);
  if (start < 0 || lines.slice(0, start).some((line) => line.startsWith('```'))) return undefined;

  const rest = lines.slice(start, start + MOST_LINES);
  const length = rest.findIndex((line) => !line.trim() || isFence(line) || line.startsWith('#'));
  const end = start + (length < 0 ? rest.length : length);

  return { start, end, next: isFence(lines[end] ?? '') ? end + 1 : end, guess: 'unfenced-header' };
}
