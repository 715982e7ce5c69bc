// Finds lines in files. A model wrote the pattern and the glob, and either may take for ever to match.

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../config/decode.ts';
import { LARGEST_FILE_BYTES, type Matches, type Search } from './jobs.ts';
import { kindOf } from './kinds.ts';

const MOST_MATCHES = 100;
const BEFORE_MATCH = 60;
const EXCERPT = 180;

const GLOB_TOKEN = /\*\*\/?|\{[^{}]*\}|\[[^\]]+\]|./gs;
const WILDCARDS: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

export function findMatches({ root, files, pattern, regex, ignoreCase, glob }: Search): Matches {
  const wanted = compile(regex ? pattern : literal(pattern), ignoreCase ? 'i' : '');
  const names = glob ? globPattern(glob) : /^/;
  const found: Matches = { lines: [], more: false, searched: 0, skipped: [] };

  for (const file of files.filter((name) => names.test(name))) {
    const lines = linesOf(join(root, file));
    if (lines) found.searched++;
    else found.skipped.push(file);

    for (const [index, text] of (lines ?? []).entries()) {
      const at = text.search(wanted);
      if (at < 0) continue;

      if (found.lines.length === MOST_MATCHES) return { ...found, more: true };
      found.lines.push({ file, line: index + 1, text: excerpt(text, at) });
    }
  }
  return found;
}

/** Unicode mode gives \p{sc=Han} its meaning, but rejects harmless escapes such as \-. */
function compile(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, `${flags}u`);
  } catch (error) {
    if (source.includes('\\p{')) throw error;
    return new RegExp(source, flags);
  }
}

/** A glob with no slash matches a name at any depth. */
function globPattern(glob: string): RegExp {
  return new RegExp(`${glob.includes('/') ? '^' : '(?:^|/)'}${globSource(glob.replace(/^\.\//, ''))}$`, 'i');
}

function globSource(glob: string): string {
  return glob.replace(GLOB_TOKEN, (token) => {
    if (/^\{./.test(token)) return `(?:${token.slice(1, -1).split(',').map(globSource).join('|')})`;
    if (/^\[./.test(token)) return token.replace('[!', '[^');
    return WILDCARDS[token] ?? literal(token);
  });
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

function linesOf(file: string): string[] | undefined {
  try {
    const info = statSync(file);
    if (!info.isFile() || info.size > LARGEST_FILE_BYTES) return undefined;

    const bytes = readFileSync(file);
    return kindOf(bytes) ? undefined : decodeText(bytes).split(/\r?\n/);
  } catch {
    return undefined;
  }
}

function excerpt(line: string, at: number): string {
  const start = line.length > EXCERPT ? Math.max(0, at - BEFORE_MATCH) : 0;
  const shown = line.slice(start, start + EXCERPT).replace(/\p{Surrogate}/gu, '');

  return `${start > 0 ? '…' : ''}${shown}${start + EXCERPT < line.length ? '…' : ''}`;
}
