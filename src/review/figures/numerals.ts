// Numbers that are written out in words.

import { anyOf } from '../../contracts/text.ts';
import { everywhere, pattern, words } from '../text/prose.ts';

const DIGITS = '零一二三四五六七八九';
const PLACES: Record<string, number> = { 十: 10, 百: 100, 千: 1000 };
const PARTS: Record<string, number> = { 百: 1, 千: 10, 万: 100 };

/** As contracts and invoices write them. */
const [FORMAL, EVERYDAY] = ['壹贰叁肆伍陆柒捌玖拾佰仟', '一二三四五六七八九十百千'];
const FORMAL_RUN = new RegExp(`[${FORMAL}][${FORMAL}零万亿]+`, 'g');

const ONES = `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const ORDINALS = 'half third quarter fifth sixth seventh eighth ninth tenth'.split(' ');

const DIGIT = /[一二两三四五六七八九]/;
const NUMERAL = /[零一二两三四五六七八九十百千]{1,12}(?:点[零一二三四五六七八九]{1,4})?/;
const ONE = new RegExp(ONES.join('|'));
const TEEN = new RegExp(ONES.slice(12).join('|'));
const TEN = new RegExp(TENS.join('|'));
const BELOW_HUNDRED = pattern`${TEN}(?:[- ]${ONE})?\b|${ONE}\b`;
const SCALE = words('percent per_cent thousand million billion');

const PER_PART = everywhere(pattern`([百千万])分之(${NUMERAL}|[\d.]+)`);
const TENTHS = everywhere(pattern`(?<![\d.])(${DIGIT}|\d)成(${DIGIT}|半)?(?![不功本员为立熟果绩长交])`);
const DISCOUNT = everywhere(pattern`(?<![\d.])(${DIGIT}|\d)[.点]?(${DIGIT}|\d)? ?折(?![叠线算合旧])`);
const OPENS_A_NUMBER = anyOf(pattern`${DIGIT}[十百千万亿点倍]`, pattern`十${DIGIT}`, /十[万亿]/);
const CHINESE = everywhere(pattern`(?<![\d第几数])(?=${OPENS_A_NUMBER})${NUMERAL}`);
const HUNDREDS = pattern`${ONE} hundred(?: (?:and )?${BELOW_HUNDRED})?`;
const ENGLISH = everywhere(pattern`\b(?:${HUNDREDS}|(?=${TEN}|${TEEN})${BELOW_HUNDRED}|${ONE}(?= ${SCALE}))`);

/** The same text with digits: 三成 becomes ~30%, 八折 80%, 一千二百 1200, and "forty-two" 42. */
export function withDigits(text: string): string {
  return text
    .replace(FORMAL_RUN, (run) => [...run].map((one) => EVERYDAY[FORMAL.indexOf(one)] ?? one).join(''))
    .replace(PER_PART, (_, part: string, n: string) => `${(Number(n) || chinese(n)) / (PARTS[part] ?? 1)}%`)
    .replace(TENTHS, (_, tens: string, ones = '零') => `~${10 * digit(tens) + digit(ones)}%`)
    .replace(DISCOUNT, (_, tens: string, ones = '零') => `${10 * digit(tens) + digit(ones)}%折`)
    .replace(CHINESE, (numeral) => String(chinese(numeral)))
    .replace(ENGLISH, (phrase) => String(english(phrase)))
    .replace(/(?<!\d)(\d{1,4})亿(\d{1,4})万/g, (_, high, low) => `${high * 1e4 + Number(low)}万`)
    .replace(/(?<!\d)(\d{1,4})万零?(\d{3,4})(?!\d)/g, (_, high, low) => `${high * 1e4 + Number(low)}`);
}

const PERIOD = words('(second|minute|hour|day|week|month|year)s?');
const MEASURED = /个|小时|分钟|[天日周年月秒元人次倍]/;

const IMPLIED: [RegExp, (...groups: string[]) => string][] = [
  [/([\d.]{1,5})%(?= off|折| discount)/, (rate) => `${100 - Number(rate)}%, ${rate}%`],
  [/\bhalf a million\b/, () => '0.5 million'],
  [/\bhalf an hour\b|半个?小时/, () => '30 minutes'],
  [/\bhalf a year\b|半年/, () => '6 months'],
  [/\ba fortnight\b/, () => '14 days'],
  [/\ba dozen\b/, () => '12'],
  [
    pattern`\b(a|${ONE})[- ](${new RegExp(ORDINALS.join('|'))})s?(?= of\b|[.,])`,
    (parts, name) => percent(english(parts), ORDINALS.indexOf(name.toLowerCase()) + 2),
  ],
  [pattern`(${DIGIT}|十)分之(${DIGIT})`, (whole, parts) => percent(chinese(parts), chinese(whole))],
  [/\bhalf(?= of\b)|\bhalved\b|一半|减半/, () => '50%'],
  [/\b(?:doubled?|twice)\b|翻了?一?[倍番]/, () => '2x, 100%'],
  [/\btripled?\b/, () => '3x'],
  [pattern`\ban?(?= (?:hundred|${SCALE}))|(?<=\b(?:for|within|after) )an?(?= ${PERIOD})`, () => '1'],
  [pattern`\b(${ONE})\b(?=[- ](?:\w+ )?${PERIOD})`, (word) => String(english(word))],
  [pattern`(?<![第每周])(${DIGIT}|十)(?=${MEASURED})`, (numeral) => String(chinese(numeral))],
];

/**
 * Also the amounts that a source implies: "a third", "two weeks", 20% off as 80%.
 * A report is not read this way, since its "one day" or 一个 is seldom a measurement.
 */
export function withImplied(text: string): string {
  return IMPLIED.reduce(
    (rest, [regex, spell]) => rest.replace(everywhere(regex), (_, first, second) => spell(first, second)),
    withDigits(text),
  );
}

const percent = (parts: number, whole: number) => `${Number(((100 * parts) / whole).toFixed(2))}%`;

function digit(character: string): number {
  if (/\d/.test(character)) return Number(character);
  return DIGITS.indexOf(character.replace('两', '二').replace('半', '五'));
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
  const parts = phrase.toLowerCase().replace(/^a$/, 'one').replace(' and ', ' ').split(/[- ]/);

  return parts.reduce((total, word) => {
    if (word === 'hundred') return total * 100;
    return total + (ONES.indexOf(word) + 1 || 20 + 10 * TENS.indexOf(word));
  }, 0);
}
