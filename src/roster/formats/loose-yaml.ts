// YAML as people write it: strictly if that works, and otherwise one key at a time.

import { readYaml } from '../../config/yaml.ts';
import { type Fields, fieldsOf } from './loose.ts';

interface LooseYaml {
  fields: Fields;
  /** The line of each key, counted from 1. */
  lines: Map<string, number>;
  /** The first line that had to be guessed at. */
  guessedAt?: number;
}

interface Entry {
  key: string;
  line: number;
  text: string[];
}

const KEY = /^([A-Za-z_][\w-]{0,60}) ?[:：](.*)$/s;

/** A dialogue inside an unquoted description looks like keys. */
const SPEAKER = /^([Uu]ser|[Aa]ssistant|[Cc]ommentary|Context|Examples?|https?)$/;

/** The parser's time grows faster than its input. */
const LONGEST_PARSED = 64_000;

export function readLooseYaml(source: string): LooseYaml {
  const entries = entriesOf(source);
  const lines = new Map(entries.toReversed().map(({ key, line }) => [key, line]));

  const whole = strictly(source);
  if (whole && !isMisread(whole)) return { fields: whole, lines };

  const fields = new Map<string, unknown>();
  let guessedAt: number | undefined;

  for (const { key, line, text } of entries) {
    if (fields.has(key)) continue;

    const parsed = strictly(`${key}: ${text.join('\n').replace(/^\t+/gm, indent)}`);
    const isSound = parsed && !isMisread(parsed);
    if (!isSound) guessedAt ??= line;
    fields.set(key, isSound ? parsed[key] : asWritten(text));
  }
  return { fields: Object.fromEntries(fields), lines, guessedAt: guessedAt ?? entries[0]?.line ?? 1 };
}

function indent(tabs: string): string {
  return '  '.repeat(tabs.length);
}

function strictly(source: string): Fields | undefined {
  if (source.length > LONGEST_PARSED) return undefined;

  try {
    const { value } = readYaml(source, '');
    return typeof value === 'object' ? fieldsOf(value) : undefined;
  } catch {
    return undefined;
  }
}

/** Valid YAML that does not mean what its author did: prose that became keys, or a capitalised key. */
function isMisread(fields: Fields): boolean {
  const isStray = (key: string) => SPEAKER.test(key) || /^(Name|Description|NAME|DESCRIPTION)$/.test(key);
  const isProse = (key: string) => key.length > 5 || key.includes(' ');

  return Object.keys(fields).some(isStray) || Object.keys(fieldsOf(fields.description)).some(isProse);
}

function entriesOf(source: string): Entry[] {
  const entries: Entry[] = [];

  for (const [index, line] of source.split('\n').entries()) {
    const [, key, rest = ''] = KEY.exec(line) ?? [];
    if (!key || SPEAKER.test(key)) entries.at(-1)?.text.push(line);
    else entries.push({ key: /^[A-Z]/.test(key) ? key.toLowerCase() : key, line: index + 1, text: [rest] });
  }
  return entries;
}

function asWritten(text: string[]): string {
  const value = text
    .join('\n')
    .trim()
    .replace(/^[|>][+-]?\s/, '');
  return value.replace(/^(["'])(.*)\1$/s, '$2').trim();
}
