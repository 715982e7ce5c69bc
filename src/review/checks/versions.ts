// Where the evidence gives versions, a version in the result is one of them, or the start of one.

import { anyOf } from '../../contracts/text.ts';
import type { LedgerCheck } from '../dossier.ts';
import { PRODUCT } from '../figures/names.ts';
import { settingsOf, statementsOf } from '../figures/statements.ts';
import { naming, unconfirmed } from '../findings.ts';
import { found, pattern } from '../text/prose.ts';

const DOTTED = /(?<![\d.])\d{1,4}(\.\d{1,4}){1,3}/;
const ENDS = /(?!\.?\d| ?%| ?[km]?[sb]\b)/;
const TWO_PARTS = pattern`\d{1,3}\.\d{1,3}${ENDS}`;

/** Four parts are an address, and a number that opens a line is a heading's. */
const VERSION = anyOf(
  pattern`(?<![\d.]|^[#* -]{0,8})\d{1,3}\.\d{1,3}\.\d{1,3}${ENDS}`,
  pattern`(?=\d)(?<=\bv|${PRODUCT} ?)${TWO_PARTS}`,
  /(?<![\d.])\d{1,3}\.\d{1,3}(?= ?版)/,
);

export const versions: LedgerCheck = (dossier) => {
  const { sources, w } = dossier;
  const stated = statementsOf(dossier).flatMap((sentence) => found(sentence, VERSION));
  if (stated.length === 0 || !sources.some(({ text, proves }) => proves && VERSION.test(text))) return [];

  const texts = [...sources.map(({ text }) => text), settingsOf(dossier)];
  const given = new Set(texts.flatMap((text) => found(text, DOTTED)).flatMap(waysToWrite));

  const missing = stated.filter((version) => !given.has(version));
  return naming(missing, (texts) => unconfirmed(w.figuresMissing(texts)));
};

function waysToWrite(version: string): string[] {
  const parts = version.split('.');
  return [`${version}.0`, ...parts.map((_, at) => parts.slice(0, at + 1).join('.'))];
}
