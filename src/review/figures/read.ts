// Finds the figures in prose. Dates, versions and other numbers that only name something are not figures.

import { pattern, words } from '../text/prose.ts';
import { withoutNames } from './names.ts';
import { withDigits } from './numerals.ts';
import { measureOf, type Unit } from './units.ts';

export interface Figure extends Unit {
  /** As it is written. */
  text: string;
  /** Without its sign. */
  value: number;
  /** How far the true value may lie from it, going by how it is rounded. */
  slack: number;
  /** 1 for a rise and -1 for a fall, where a sign or a word says so. */
  direction: number;
  /** The words since the last figure of its sentence, and those up to the next. */
  before: string;
  after: string;
  sentence: string;
}

const NUMBER = /(?<![\d.])(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.(\d+))?/g;
const SENTENCE_END = /[.!?]\s|[\n。！？]/;
const CLAUSE_END = /[,.!?;]\s|[\n，。！？；、]/;
const RANGE = /^ ?(-|–|~|to|至|到) ?[$¥]?[\d.,]+/;

const ROUGH_BEFORE = pattern`(${words(`
  about around roughly approximately approx\\. nearly almost some over under above below than close_to
  (sur)?pass(ed|es|ing) topp(ed|ing) tops exceed(s|ed|ing)? cross(ed|es) at_least upwards_of circa
  约为? 大概 近 超过?了? 逾 不到 不足 突破了? 至少 差不多`)}|[~≈]) ?[$€£¥￥]?$`;
const ROUGH_AFTER = /^ ?[多余+]|^.{0,3}(左右|上下|以上|出头)/;

export const RISE = words(`
  up rose rise[ns]? grew grow(n|s|ing)? increased? gained jumped climbed
  higher 增长了? 增加了? 上[升涨]了? 提[升高]了? 涨了`);
export const FALL = words(`
  down fell fall(en|s)? dropped declined? decreased? shrank reduced
  lower 下[降滑跌]了? 减少了? 降低了? [降跌]了 负增长`);
const JUST_BEFORE = /( by)?( about| roughly| nearly)? ?[约近]? ?[~$¥]?$/;
const [RISE_OF, FALL_OF] = [pattern`${RISE}${JUST_BEFORE}`, pattern`${FALL}${JUST_BEFORE}`];

const CONTEXT = 160;

export function figuresIn(prose: string, most: number): Figure[] {
  const text = withDigits(prose);
  const masked = withoutNames(text);

  const numbers: RegExpExecArray[] = [];
  for (const number of masked.matchAll(NUMBER)) if (numbers.push(number) === most) break;

  return numbers.map((number, at) => {
    const previous = numbers[at - 1];
    return figureAt(text, number, previous ? previous.index + previous[0].length : 0, numbers[at + 1]?.index);
  });
}

function figureAt(text: string, number: RegExpExecArray, since: number, until = text.length): Figure {
  const [digits, whole = '', decimals = ''] = number;
  const [start, end] = [number.index, number.index + digits.length];

  const opening =
    text
      .slice(Math.max(0, start - CONTEXT), start)
      .split(SENTENCE_END)
      .at(-1) ?? '';
  const closing = text.slice(end, end + CONTEXT).split(SENTENCE_END)[0] ?? '';
  const before = opening.slice(Math.max(0, opening.length - (start - since)));

  // In "10-15%" the first number takes the unit of the second.
  const ranged = RANGE.test(closing);
  const { kind, sizes, multiplier, length } = measureOf(before, closing.replace(RANGE, ''));
  const value = Number(digits.replaceAll(',', '')) * multiplier;

  const zeros = decimals ? -decimals.length : (/(?<=\d)0*$/.exec(whole.replaceAll(',', ''))?.[0].length ?? 0);
  const rough = ROUGH_BEFORE.test(before.slice(-20)) || ROUGH_AFTER.test(closing);

  return {
    text: `${/[$€£¥￥]$/.exec(before)?.[0] ?? ''}${digits}${ranged ? '' : closing.slice(0, length)}`,
    value,
    kind,
    sizes,
    slack: slackOf(value, 10 ** zeros * multiplier, decimals ? 0 : multiplier, rough),
    direction: directionOf(before.slice(-30), since > 0 && start - since <= 1),
    before,
    after: closing.slice(0, until - end).split(CLAUSE_END)[0] ?? '',
    sentence: `${opening}${digits}${closing}`,
  };
}

/** Half of the last digit that counts. Zeros at the end of a whole number count unless it is large or rough. */
function slackOf(value: number, step: number, wholeStep: number, rough: boolean): number {
  if (rough) return Math.max(Math.min(step, value * 0.12), (wholeStep || step) / 2);
  if (wholeStep === 0) return step / 2;
  return Math.max(wholeStep / 2, Math.min(step / 2, value * (value < 1000 ? 0.01 : 0.03)));
}

function directionOf(before: string, joined: boolean): number {
  if ((!joined && /(?<![\w-])[-−]$/.test(before)) || FALL_OF.test(before)) return -1;
  return before.endsWith('+') || RISE_OF.test(before) ? 1 : 0;
}
