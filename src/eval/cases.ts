// The cases that an evaluation runs.

import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import { InputError } from '../config/yaml.ts';
import { readLines } from './lines.ts';

export interface RoutingCase {
  text: string;
  /** Any of these is right. With none, the message is out of scope. */
  expert: string[];
  kind?: string;
}

export interface TaskCase {
  text: string;
  /** Who should end up with it. With none, anyone may. */
  expert: string[];
  /** The result must hold each of these. */
  expect: string[];
  files: { name: string; bytes: Uint8Array }[];
  kind?: string;
}

const words = z.string().trim().min(1);
const kind = words.nullish().transform((given) => given ?? undefined);
const someWords = z
  .union([words, z.array(words), z.null()])
  .transform((given) => (given === null ? [] : [given].flat()));

export function readRoutingCases(file: string, ids: string[]): RoutingCase[] {
  const line = z.object({ text: words, expert: expertsAmong(ids), kind });
  return some(readLines(file, line, '{"text": "…", "expert": an id, a list of ids or null}'), file);
}

export function readTaskCases(file: string, ids: string[]): TaskCase[] {
  // Strict, since a misspelt `expect` would let every result pass.
  const line = z.strictObject({
    id: z.unknown().optional(),
    text: words,
    expert: expertsAmong(ids).default([]),
    expect: someWords.default([]),
    files: filesBeside(file).default([]),
    kind,
  });
  return some(readLines(file, line, '{"text": "…"}, with "expert", "expect" or "files" if wanted,'), file);
}

function some<Case>(cases: Case[], file: string): Case[] {
  if (cases.length === 0) throw new InputError(`${file}: there are no cases in it`);
  return cases;
}

/** A misspelt label would pass for a mistake of the router's. */
function expertsAmong(ids: string[]) {
  const known = new Set(ids);

  return someWords.superRefine((labels, context) => {
    for (const label of labels.filter((id) => !known.has(id))) {
      context.addIssue(`there is no expert "${label}"; the nearest is "${closest(label, ids)}"`);
    }
  });
}

/** Either paths from the folder of the cases, or names with their text. */
function filesBeside(file: string) {
  return z.union([z.array(words), z.record(words, z.string())]).transform((given, context) => {
    const refuse = (why: string) => {
      context.addIssue(why);
      return [];
    };

    if (Array.isArray(given)) {
      return given.flatMap((name) => {
        const path = resolve(dirname(file), name);
        if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return refuse(`there is no file ${path}`);
        return { name: basename(path), bytes: readFileSync(path) };
      });
    }

    return Object.entries(given).flatMap(([name, text]) =>
      isAbsolute(name) || name.split('/').includes('..')
        ? refuse(`the file "${name}" would be outside the workspace`)
        : { name, bytes: Buffer.from(text) },
    );
  });
}
