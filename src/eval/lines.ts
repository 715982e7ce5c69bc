// Files with one JSON value a line: cards and cases.

import { readFileSync, statSync } from 'node:fs';
import { z } from 'zod';
import { InputError, readText } from '../config/yaml.ts';
import { tryJson } from '../contracts/text.ts';
import type { Routable } from '../routing/router.ts';

const MOST_MISTAKES = 10;

const card = z.object({
  id: z.string().min(1),
  description: z.string().default(''),
  examples: z.array(z.string()).default([]),
  triggers: z.array(z.string()).optional(),
});

export function readCards(file: string): Routable[] {
  return readLines(file, card, '{"id": "…", "description": "…", "examples": ["…"]}');
}

export function readInput(file: string): string {
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found || found.isDirectory()) throw new InputError(`${file}: there is no such file`);

  return readText(readFileSync(file), file);
}

/** Throws the bad lines together, each by its number. `shape` shows what a good one looks like. */
export function readLines<T>(file: string, schema: z.ZodType<T>, shape: string): T[] {
  const values: T[] = [];
  const mistakes: string[] = [];

  for (const [at, line] of readInput(file).split('\n').entries()) {
    if (!line.trim()) continue;

    const parsed = schema.safeParse(tryJson(line.trim()));
    if (parsed.success) values.push(parsed.data);
    else mistakes.push(`${file}:${at + 1}: ${explain(parsed.error, shape)}`);
  }
  if (mistakes.length === 0) return values;

  const more = mistakes.length > MOST_MISTAKES ? [`and ${mistakes.length - MOST_MISTAKES} more`] : [];
  throw new InputError([...mistakes.slice(0, MOST_MISTAKES), ...more].join('\n'));
}

function explain({ issues: [issue] }: z.ZodError, shape: string): string {
  if (issue?.code === 'custom') return issue.message;

  const key = issue?.code === 'unrecognized_keys' ? issue.keys[0] : issue?.path[0];
  return `expected ${shape} on one line${key ? `; see "${String(key)}"` : ''}`;
}
