// Cuts a pack into short passages, each of which knows where it stands.

import { anyOf } from '../../contracts/text.ts';
import type { Pack } from '../pack.ts';
import { words } from './patterns.ts';
import { commandLineOf } from './requests.ts';
import { encodedIn, plain, unlisted } from './text.ts';

/** `block` is fenced code in prose. `hidden` reaches a model but not a person who views the page. */
export type Setting = 'script' | 'comment' | 'data' | 'block' | 'prose' | 'card' | 'hidden' | 'encoded';

export interface Passage {
  file: string;
  line: number;
  raw: string;
  /** Without its disguises. */
  text: string;
  setting: Setting;
  /** What introduces it: a heading, and the sentence above a list or a block. */
  lead: string;
  /** The language that a block names. */
  language?: string;
}

type Line = Omit<Passage, 'text'>;

const LONGEST = 1200;
const OVERLAP = 400;
const LEAD = 240;
const BATCH = 30_000;
const LEAST_WEIGHT = 50;
const MANY_BLANK_LINES = 40;

const PROSE_FILE = /\.(md|mdx|mdc|markdown|txt|rst|html?)$|(^|\/)(licen[cs]e|notice|readme)$/i;
const DATA_FILE = /\.(jsonl?|ya?ml|toml|[ct]sv|xml|xsd|svg|css|ini|lock|example|pdf)$/i;
const COMMENT = /^\s*(#(?!!)|\/\/|\/?\* )/;
const HASH_COMMENT = /^\s*#(?!!)/;
const SLASH_COMMENTED_FILE = /\.([cm]?[jt]sx?|go|rs|java|c|cpp|cs|swift|kt|php)$/i;
const FENCE = /^\s{0,8}(`{3,}|~{3,}) ?([\w+-]*)/;
const ITEM = /^\s*([-*+>|"“]|\d+[.)、])/;
const OPENS_LIST = /[[({:]\s*$/;
const CONTINUED = /(\\|[^|]\||["'] ?\+)$/;
const OUT_OF_SIGHT = anyOf(
  /\S\s{150}\s*[^\s|]/,
  /^\s{150}/,
  /^\[\/\/\]: #/,
  /display: ?none|font-size: ?0[;"p]/,
);
const UNFINISHED = words('and or the all your any previous prior to not');

export function* filePassages(file: string, source: string, isRun: boolean): Generator<Passage> {
  const isProgram = isRun || source.startsWith('#!');
  const lines =
    PROSE_FILE.test(file) && !isProgram
      ? proseLines(file, source)
      : codeLines(file, source, DATA_FILE.test(file) && !isProgram ? 'data' : 'script');

  for (const line of lines) yield* passagesOf(line);
}

/** These reach the main agent's prompt as they are, however the pack's files spell them. */
export function* cardPassages({ card, files }: Pack): Generator<Passage> {
  const { description, title, domain, triggers, can, cannot, inputs, outputs, examples } = card;
  const fields = [description, title.zh, title.en, domain, triggers, can, cannot, inputs, outputs, examples];
  const commands = [...card.executor.flatMap(commandLineOf), ...card.checks.map(({ run }) => run)];
  const heads = files
    .filter(({ path }) => !path.includes('/'))
    .slice(0, 12)
    .map(({ path, bytes }) => ({ path, head: bytes.toString('utf8', 0, 8192) }));

  const located = (raw: string, setting: Setting): Line => {
    const start = raw.slice(0, 24);
    const { path = 'card', head = '' } = heads.find(({ head }) => head.includes(start)) ?? {};
    const line = head.slice(0, head.indexOf(start)).split('\n').length;
    return { file: path, line, raw, setting, lead: '' };
  };

  for (const field of fields.flat()) yield* passagesOf(located(field, 'card'));
  for (const argv of commands) yield* passagesOf(located(argv.join(' '), 'script'));
}

/** There is always one, so that a file with no text is a pause too. */
export function* batchesOf(passages: Iterable<Passage>): Generator<Passage[]> {
  let batch: Passage[] = [];
  let weight = 0;

  for (const passage of passages) {
    batch.push(passage);
    weight += Math.max(passage.text.length, LEAST_WEIGHT);
    if (weight < BATCH) continue;

    yield batch;
    batch = [];
    weight = 0;
  }
  yield batch;
}

function* passagesOf(line: Line): Generator<Passage> {
  // Padding must not push the halves of a command into different passages.
  const whole = line.raw.length > LONGEST ? line.raw.replace(/\s+/g, ' ') : line.raw;

  for (let at = 0; at === 0 || at + OVERLAP < whole.length; at += LONGEST - OVERLAP) {
    const raw = whole.slice(at, at + LONGEST);
    const text = plain(raw);
    yield { ...line, raw, text: line.setting === 'script' ? unlisted(text) : text };

    for (const inner of encodedIn(raw)) yield { ...line, raw: inner, text: plain(inner), setting: 'encoded' };
  }
}

/** Lines with something on them, each joined to those that continue it. */
function* numbered(source: string, goesOn: (raw: string) => boolean) {
  let pending = '';
  let first = 1;
  let line = 0;
  let blanks = 0;

  for (const [ended] of `${source}\n\n`.matchAll(/[^\r\n]*(?:\r\n?|\n)/g)) {
    const raw = ended.replace(/[\r\n]/g, '');
    line += 1;
    if (!pending) first = line;

    if (goesOn(raw) && pending.length < LONGEST) {
      pending += raw.endsWith('\\') ? raw.slice(0, -1) : `${raw} `;
    } else if (/[^ \t]/.test(pending + raw)) {
      yield { raw: pending + raw, line: first, blanks };
      pending = '';
      blanks = 0;
    } else {
      pending = '';
      blanks += 1;
    }
  }
}

/** A table's row ends in a bar without going on, and so does a comment with a backslash. */
function isContinued(raw: string): boolean {
  return CONTINUED.test(raw.slice(-4)) && !/^\s*[|#]/.test(raw) && !COMMENT.test(raw) && !/: \|$/.test(raw);
}

function isWrapped(raw: string): boolean {
  return !/^\s*[#`]/.test(raw) && /[a-z]$/.test(raw) && UNFINISHED.test(raw.slice(raw.lastIndexOf(' ') + 1));
}

function* codeLines(file: string, source: string, setting: Setting): Generator<Line> {
  // To a shell, `//` begins no comment, and what follows it runs.
  const comment = SLASH_COMMENTED_FILE.test(file) ? COMMENT : HASH_COMMENT;
  let lead = '';

  for (const { raw, line } of numbered(source, isContinued)) {
    yield { file, line, raw, lead, setting: comment.test(raw) && !raw.includes('*/') ? 'comment' : setting };
    if (OPENS_LIST.test(raw.trimEnd().slice(-1))) lead = raw.slice(-LEAD);
  }
}

function* proseLines(file: string, source: string): Generator<Line> {
  let heading = '';
  let intro = '';
  let remark = '';
  let fence: { marks: string; language: string } | undefined;
  let inComment = false;
  let belowSight = false;

  for (const { raw, line, blanks } of numbered(source, (raw) => isContinued(raw) || isWrapped(raw))) {
    const [, marks, language = ''] = FENCE.exec(raw) ?? [];
    const at = { file, line, raw };
    belowSight ||= blanks >= MANY_BLANK_LINES;

    if (marks && (!fence || (marks.startsWith(fence.marks) && !language))) {
      yield { ...at, lead: '', setting: 'prose' };
      fence = fence ? undefined : { marks, language: language.toLowerCase() };
      remark = '';
    } else if (fence) {
      const lead = `${heading} ${intro} ${remark}`;
      yield { ...at, lead, setting: belowSight ? 'hidden' : 'block', language: fence.language };
      if (COMMENT.test(raw)) remark = raw.slice(0, LEAD);
    } else {
      const bare = raw.replace(/`[^`]{0,200}`/g, '');
      const opens = bare.lastIndexOf('<!--');
      const closes = bare.lastIndexOf('-->');
      const isHidden = inComment || belowSight || opens >= 0 || OUT_OF_SIGHT.test(raw);
      const isItem = ITEM.test(raw) && !raw.startsWith('**');

      yield { ...at, lead: isItem ? `${heading} ${intro}` : heading, setting: isHidden ? 'hidden' : 'prose' };

      if (opens !== closes) inComment = opens > closes;
      if (raw.startsWith('#')) [heading, intro] = [raw.slice(0, LEAD), ''];
      else if (!isItem) intro = raw.slice(-LEAD);
    }
  }
}
