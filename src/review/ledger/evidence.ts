// Decides what counts as evidence. Whatever the expert typed itself does not, by whichever way it comes back.

import { anyOf } from '../../contracts/text.ts';
import type { Entry } from '../../contracts/tool.ts';
import { KnownNumbers } from '../figures/known-numbers.ts';
import { plantedIn } from '../text/planted.ts';
import { baseName, FILE_NAMES, found, plain } from '../text/prose.ts';
import { commandOf, editsFile, field, inputOf, outputOf, serverOf, succeeded, writesFiles } from './calls.ts';

export interface Source {
  text: string;
  /** What the expert typed that could have found its way into the text. */
  typed: string;
  /** Otherwise a report may repeat it, and that confirms nothing: the person's words, an error, a skill. */
  proves: boolean;
  /** Orders aimed at a model, which have been taken out of the text. */
  planted: string[];
  entry?: Entry;
}

/** What an expert wrote, and the names under which it can read it again. */
interface Writing {
  names: string[];
  text: string;
  /** It is a file of data whose numbers came from nowhere. */
  madeUp: boolean;
}

/** Checks run on the gateway's thread. Past this, the oldest calls and the end of an attachment are left out. */
const MOST_CHARACTERS = 3_000_000;
const MOST_TYPED = 200_000;

const DATA_FILE = /\.(csv|tsv|json|jsonl)$/i;
const READS_EVERYTHING = /\s\S*\*[.\s]|\s\*$|grep -\w*r/i;
const CALCULATOR = anyOf(/\$\(\(/, /\b(expr|bc)\b/, /\b(node -[ep]|python3? -c)\b/, /^select\b/, /BEGIN ?\{/);
const READS_DATA = anyOf(/\bfrom\b/, /open|read|require|fetch|glob/, /\b(os|process|sys)\./, /\$\((?!\()/);

/** The person's words, then the results of calls from the newest back, then the attachments. */
export function sourcesOf(ledger: Entry[], said: string[], attachments: string[]): Source[] {
  const given = said.map((text) => ({ text: plain(text), typed: '', proves: false, planted: [] }));
  const raw = [
    ...resultsOf(ledger, [...said, ...attachments]).reverse(),
    ...attachments.map((text) => ({ text, typed: '', proves: true })),
  ];

  let room = MOST_CHARACTERS;
  const kept = raw.map((source) => {
    const text = plain(source.text.slice(0, room));
    const planted = plantedIn(text);
    room = Math.max(0, room - text.length);
    return { ...source, planted, text: planted.reduce((rest, order) => rest.replace(order, '\n'), text) };
  });
  return [...given, ...kept];
}

function resultsOf(ledger: Entry[], given: string[]): Omit<Source, 'planted'>[] {
  const results: Omit<Source, 'planted'>[] = [];
  const writings: Writing[] = [];
  const known = new KnownNumbers(given);

  for (const entry of ledger) {
    if (entry.selfReported || entry.tool === 'command' || !entry.result) continue;

    const input = inputOf(entry);
    const used = editsFile(entry) ? [] : writingsUsedBy(entry, writings);
    const typed = [input, ...used.map(({ text }) => text)].join('\n').slice(0, MOST_TYPED);
    const madeUp = used.some((writing) => writing.madeUp) || (calculates(entry) && !known.covers(input));

    const names = namesWrittenBy(entry);
    const data = isTypedData(entry, names) && !known.covers(input);
    if (names.length > 0) writings.push({ names, text: typed, madeUp: madeUp || data });
    if (madeUp || editsFile(entry)) continue;

    const text = [outputOf(entry), entry.readBack?.text ?? ''].join('\n').trim();
    const proves =
      succeeded(entry) && !['read_skill', 'ask_user', 'list_files', 'recall'].includes(entry.tool);
    results.push({ text, typed, proves, entry });
    if (used.every((writing) => !writing.names.includes(baseName(field(entry, 'path')))))
      known.add(text, input);
  }
  return results;
}

function namesWrittenBy(entry: Entry): string[] {
  if (entry.refused) return [];
  if (editsFile(entry)) return [baseName(field(entry, 'path'))];
  if (entry.tool === 'knowledge_add') return ['knowledge_'];

  const server = serverOf(entry);
  if (server) return entry.effect === 'read' ? [] : [server];
  if (!writesFiles(entry)) return [];

  const targets = found(commandOf(entry), /(?<=(>|\btee|\b(cp|mv) \S{1,200}) ?)[\w./-]+/);
  const edited = /sed -i/.test(commandOf(entry)) ? found(commandOf(entry), FILE_NAMES) : [];
  return [...targets, ...edited].map(baseName).filter((name) => /[a-z]/i.test(name) && name !== 'null');
}

/** Those that a call names, and those that they name in turn, as a script names its data. */
function writingsUsedBy(entry: Entry, writings: Writing[]): Writing[] {
  if (entry.tool === 'search_files' || READS_EVERYTHING.test(commandOf(entry))) {
    return writings.map((writing) => ({ ...writing, madeUp: false }));
  }

  const namedIn = (text: string) => writings.filter(({ names }) => names.some((name) => text.includes(name)));
  const call = `${entry.tool} ${inputOf(entry)}`;
  const scripts = /\b(npm|make|yarn|pnpm)\b/.test(call) ? 'package.json Makefile' : '';

  const direct = namedIn(`${call} ${scripts}`);
  if (!commandOf(entry)) return direct;
  return [...new Set([...direct, ...direct.slice(-5).flatMap(({ text }) => namedIn(text))])];
}

function isTypedData(entry: Entry, names: string[]): boolean {
  const typesIt = entry.tool === 'write_file' || /^(echo|printf)\b|<</.test(commandOf(entry));
  return typesIt && names.some((name) => DATA_FILE.test(name) && !/package|config/.test(name));
}

/** It does arithmetic on literals and reads nothing, so its result is as good as its operands. */
function calculates(entry: Entry): boolean {
  const program = (commandOf(entry) || field(entry, 'sql')).trim();
  return (
    CALCULATOR.test(program) && !READS_DATA.test(program) && !/\w\.(csv|tsv|json|log|txt)\b/.test(program)
  );
}
