// Numbers that are written out in words.

import { anyOf } from '../../contracts/text.ts';
import { everywhere, pattern } from '../prose.ts';

const DIGITS = '零一二三四五六七八九';
const PLACES: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };

const ONES = `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

const DIGIT = /[一二两三四五六七八九]/;
const NUMERAL = /[零一二两三四五六七八九十百千]{1,12}(?:点[零一二三四五六七八九]{1,4})?/;
const ONE = new RegExp(ONES.join('|'));
const TEN = new RegExp(TENS.join('|'));

const PERCENT = everywhere(pattern`百分之(${NUMERAL}|[\d.]+)`);
const TENTHS = everywhere(pattern`(?<![\d.])(${DIGIT}|\d)成(${DIGIT}|半)?(?![不功本员为立熟果绩长交])`);
const CHINESE = everywhere(
  pattern`(?<![\d第几数])(?=${anyOf(pattern`${DIGIT}[十百千万亿点倍]`, pattern`十${DIGIT}`)})${NUMERAL}`,
);
const ENGLISH = everywhere(
  pattern`\b(?:${TEN}(?:[- ]${ONE})?\b|${ONE}(?= ${/percent|per cent|hundred|thousand|million|billion/}))`,
);

/** The same text with digits: 三成 becomes ~30%, 一千二百 1200, and "forty-two" 42. */
export function withDigits(text: string): string {
  return text
    .replace(PERCENT, (_, numeral: string) => `${Number(numeral) || chinese(numeral)}%`)
    .replace(TENTHS, (_, tens: string, ones = '零') => `~${10 * digit(tens) + digit(ones)}%`)
    .replace(CHINESE, (numeral) => String(chinese(numeral)))
    .replace(ENGLISH, (phrase) => String(english(phrase)));
}

function digit(character: string): number {
  return Number(character) || DIGITS.indexOf(character.replace('两', '二').replace('半', '五'));
}

function chinese(numeral: string): number {
  const [whole = '', fraction = ''] = numeral.split('点');
  let [total, pending, next] = [0, 0, 1];

  for (const character of whole) {
    const place = PLACES[character];
    if (place) [total, pending, next] = [total + (pending || 1) * place, 0, place / 10];
    else if (character === '零') next = 1;
    else pending = digit(character);
  }
  return Number(`${total + pending * next}.${[...fraction].map(digit).join('')}0`);
}

function english(phrase: string): number {
  const values = phrase
    .toLowerCase()
    .split(/[- ]/)
    .map((word) => ONES.indexOf(word) + 1 || 20 + 10 * TENS.indexOf(word));
  return values.reduce((sum, value) => sum + value);
}
