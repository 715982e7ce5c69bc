// A number that describes the expert's own code or edit is no finding, and needs no evidence.

import type { Dossier } from '../dossier.ts';
import { editsFile, field, inputOf, succeeded } from '../ledger/calls.ts';
import { found, pattern, words } from '../text/prose.ts';
import { FINDING } from './claims.ts';
import { type Figure, figuresIn } from './read.ts';
import { settingsOf } from './statements.ts';

const LONGEST_CODE = 100_000;
const MOST_SETTINGS = 2000;

const SETS = words(`
  set changed raised lowered increased reduced bumped updated configured scaled is_now
  改[为成到] 设[为成置] 调[为成到整高低大小] 更新为 扩容`);

const SOURCE_FILE = /\.([cm]?[jt]sx?|py|go|rs|java|kt|swift|rb|php|c|cc|cpp|h|cs|sh|lua)$/i;
const CODE_BLOCK = /```(?!text|output|csv|log)[a-z]+\n[^`]*```/;
const STRING_OR_COMMENT = /"[^"\n]*"|'[^'\n]*'|(\/\/|#).*/g;

/** A number that code tests against is a rule. One that it merely assigns or prints could be a made-up result. */
const COMPARISON = /[=!]==?|<=?|(?<![=-])>=?|%/;
const THRESHOLD = pattern`(?<=${COMPARISON} ?)\d+(\.\d+)?`;

/** Shares, sums of money and counts are what results are made of, so a like number in the code is not enough. */
const RULE_KINDS: Figure['kind'][] = ['plain', 'time', 'bytes', 'length', 'mass'];

/** Reads the code once, and gives the test of a figure. */
export function describesCodeOf(dossier: Dossier): (figure: Figure) => boolean {
  const edits = settingsOf(dossier);
  const settings = new Set([
    ...found(edits, /\d+(\.\d+)?/).map(Number),
    ...figuresIn(edits.slice(0, LONGEST_CODE), MOST_SETTINGS).map(({ value }) => value),
  ]);
  const thresholds = new Set(found(codeOf(dossier), THRESHOLD).map(Number));

  return ({ kind, value, sentence }) =>
    (SETS.test(sentence) && settings.has(value)) ||
    (RULE_KINDS.includes(kind) && thresholds.has(value) && !FINDING.test(sentence));
}

/** What it wrote into source files, and what it proposes in the report. */
function codeOf({ ledger, report }: Dossier): string {
  const written = ledger
    .filter((entry) => succeeded(entry) && editsFile(entry) && SOURCE_FILE.test(field(entry, 'path')))
    .map(inputOf);

  const code = [...found(report.text, CODE_BLOCK), ...written].join('\n');
  return code.slice(0, LONGEST_CODE).replace(STRING_OR_COMMENT, ' ');
}
