// A text is about as long as the report says that it is.

import { oneLine } from '../../contracts/text.ts';
import type { LedgerCheck } from '../dossier.ts';
import { type Figure, figuresIn } from '../figures/read.ts';
import { unconfirmed } from '../findings.ts';
import { lengthOf, withoutCode, withoutQuotes, words } from '../text/prose.ts';
import { ADVICE } from '../text/stance.ts';
import { AT_LEAST, AT_MOST, OF_A_PART } from './length.ts';

/** Writers count loosely, and some count punctuation. */
const LEEWAY = 0.3;

const IN_WORDS = /^[ -]?(words?\b|[千万]?[多余]?个?字(?![节段符]))/;
const NOT_THE_WHOLE = words(`
  asked requested target limit short_of cut trimmed removed added from section intro\\w*
  要求 目标 上限 不到 不足 删 增加 原文 开头 结尾`);

export const statedLength: LedgerCheck = ({ w, pieces, report, composed, attachments }) => {
  const documents = pieces.slice(1).map(({ text }) => text);
  const texts = composed ? [report.text] : documents;
  if (texts.length === 0) return [];

  const own = texts.map(lengthOf);
  const stated = figuresIn(withoutQuotes(withoutCode(pieces[0]?.text ?? '')), 200).filter(isLength);
  const others = [own.reduce((a, b) => a + b), ...attachments.map(({ text = '' }) => lengthOf(text))];

  return stated
    .filter((figure) => ![...own, ...others].some((length) => fits(figure, length)))
    .map(({ sentence }) => unconfirmed(w.wrongLength(oneLine(sentence, 60), Math.max(...own))));
};

function isLength({ before, after, value }: Figure): boolean {
  const clause = `${before.slice(-30)} ${after}`;
  const hedged = [ADVICE, OF_A_PART, NOT_THE_WHOLE].some((regex) => regex.test(clause));
  return value >= 50 && IN_WORDS.test(after) && !hedged;
}

function fits({ before, after, value }: Figure, length: number): boolean {
  const clause = `${before.slice(-20)} ${after}`;
  const [longEnough, shortEnough] = [length >= value * (1 - LEEWAY), length <= value * (1 + LEEWAY)];

  if (AT_LEAST.test(clause)) return longEnough;
  return shortEnough && (longEnough || AT_MOST.test(clause));
}
