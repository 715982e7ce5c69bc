// What a number measures, going by what stands beside it.

import { anyOf } from '../../contracts/text.ts';
import { words } from '../text/prose.ts';

/** A `count` is of something named, as in "40 users". An `id` only labels a row. */
export type Kind =
  'plain' | 'count' | 'id' | 'percent' | 'times' | 'money' | 'time' | 'bytes' | 'length' | 'mass';

export interface Unit {
  kind: Kind;
  /** In the kind's base unit. A gigabyte has two sizes. */
  sizes: number[];
}

const suffix = (list: string, flags = 'i') =>
  new RegExp(`^[ -]?(?:${list.replaceAll(' ', '|').replaceAll('_', ' ')})(?![a-z])`, flags);

const MULTIPLIERS: [RegExp, number][] = [
  [suffix('trillion 万亿'), 1e12],
  [suffix('billion bn'), 1e9],
  [/^B\b/, 1e9],
  [/^ ?多?亿/, 1e8],
  [/^ ?千万/, 1e7],
  [/^ ?百万/, 1e6],
  [suffix('million mn'), 1e6],
  [/^M\b/, 1e6],
  [/^ ?多?万|^w\b/, 1e4],
  [suffix('thousand k 千(?![米克])'), 1e3],
  [suffix('hundred'), 100],
];

const bytes = (power: number): Unit => ({ kind: 'bytes', sizes: [1000 ** power, 1024 ** power] });
const unit = (kind: Kind, size = 1): Unit => ({ kind, sizes: [size] });

/** Before another number, it is the sign of a multiplication. */
const TIMES = /^ ?(x|×|times)(?![a-z]| ?[($€£¥￥]*\d)/;

const UNITS: [RegExp, Unit][] = [
  [suffix('‰'), unit('percent', 0.1)],
  [suffix('basis_points? 个基点'), unit('percent', 0.01)],
  [suffix('% percent per_cent percentage_points? pp 个百分点'), unit('percent')],
  [anyOf(suffix('fold 倍'), TIMES), unit('times')],
  [suffix('dollars? euros? yuan usd eur cny rmb gbp 元 美元 欧元 英镑 日元 港元 块'), unit('money')],
  [suffix('cents? pence ¢ 美分 分钱'), unit('money', 0.01)],
  [suffix('ns nanoseconds? 纳秒'), unit('time', 1e-9)],
  [suffix('[µμ]s microseconds? 微秒'), unit('time', 1e-6)],
  [suffix('ms milliseconds? 毫秒'), unit('time', 0.001)],
  [suffix('s secs? seconds? 秒'), unit('time')],
  [suffix('mins? minutes? 分钟'), unit('time', 60)],
  [suffix('h hrs? hours? 个?小时'), unit('time', 3600)],
  [suffix('((business|working|calendar)_)?days? 天 个(工作|自然)日'), unit('time', 86_400)],
  [suffix('weeks? 周 个?星期'), unit('time', 604_800)],
  [suffix('months? 个月'), unit('time', 2_629_800)],
  [suffix('years? yrs? 年'), unit('time', 31_557_600)],
  [suffix('bytes? 字节'), bytes(0)],
  [suffix('ki?b ki kilobytes?'), bytes(1)],
  [suffix('mi?b mi megabytes?'), bytes(2)],
  [suffix('Gi?B? gb gigabytes?', ''), bytes(3)],
  [suffix('Ti?B? tb terabytes?', ''), bytes(4)],
  [suffix('km kilomet(er|re)s? 公里 千米'), unit('length', 1000)],
  [suffix('miles? 英里'), unit('length', 1609.344)],
  [suffix('ft feet foot 英尺'), unit('length', 0.3048)],
  [suffix('inch(es)? 英寸'), unit('length', 0.0254)],
  [suffix('mm millimet(er|re)s? 毫米'), unit('length', 0.001)],
  [suffix('cm centimet(er|re)s? 厘米'), unit('length', 0.01)],
  [suffix('m met(er|re)s? 米'), unit('length')],
  [suffix('kg kilograms? 公斤 千克'), unit('mass', 1000)],
  [suffix('tonnes? tons? 吨'), unit('mass', 1e6)],
  [suffix('lbs? 磅'), unit('mass', 453.592)],
  [suffix('oz ounces? 盎司'), unit('mass', 28.3495)],
  [suffix('斤'), unit('mass', 500)],
  [suffix('mg milligrams? 毫克'), unit('mass', 0.001)],
  [suffix('g grams? 克'), unit('mass')],
];

const COUNTED = anyOf(
  /^ (people|staff|(?!was|has|is|as|vs|across|versus|plus|this|less)[a-z]+s)\b/,
  /^ ?多?[个人名位家条次台件笔行篇项份户单辆]/,
);
const PER = /\b(?:per|an?|each) |[/每]/i;
const CURRENCY = /([$€£¥￥]|\b(usd|eur|cny|rmb)) ?$/i;
/** Programs put the unit in the name: `duration_ms: 87.5` is a time, and no evidence for a percentage. */
const LABEL_UNIT = /_([a-z]{2,7})["']?[ :=]+$/i;
const HEADER_SCALES: [RegExp, number][] = [
  [words('billions? bn'), 1e9],
  [words('亿'), 1e8],
  [words('millions? m 百万'), 1e6],
  [words('万'), 1e4],
  [words('thousands? k 千'), 1e3],
  [words('cents'), 0.01],
];

/** The multiplier and the unit of a number, and how many of the characters after it they take up. */
export function measureOf(before: string, after: string) {
  const money = CURRENCY.test(before.slice(-5));
  const multipliers: typeof MULTIPLIERS = money ? [...MULTIPLIERS, [/^m\b/, 1e6]] : MULTIPLIERS;

  const [scale, multiplier = 1] = multipliers.find(([regex]) => regex.test(after)) ?? [];
  const rest = scale ? after.replace(scale, '') : after;
  const [name, named] = UNITS.find(([regex]) => regex.test(rest)) ?? [];

  const inLabel = LABEL_UNIT.exec(before.slice(-20))?.[1];
  const labelled = inLabel ? UNITS.find(([regex]) => regex.test(inLabel))?.[1] : undefined;

  const { kind, sizes } = money
    ? unit('money')
    : (named ?? labelled ?? unit(COUNTED.test(rest) ? 'count' : 'plain'));
  return { kind, sizes, multiplier, length: after.length - (name ? rest.replace(name, '') : rest).length };
}

/** The units that a sentence gives a rate in, as in "per kg" or "每小时". */
export function ratesIn(sentence: string): Unit[] {
  const denominators = sentence.split(PER).slice(1);
  return denominators.flatMap((text) => UNITS.find(([regex]) => regex.test(text))?.[1] ?? []);
}

/** The multiplier of a whole column, as in "Revenue (万元)". */
export function scaleOf(header: string): number {
  return HEADER_SCALES.find(([regex]) => regex.test(header.replaceAll('_', ' ')))?.[1] ?? 1;
}

/** What to multiply a number in the evidence by, to read it in a claim's unit. Empty where they cannot agree. */
export function conversions(from: Unit, to: Unit): number[] {
  if (from.kind === to.kind) return from.sizes.flatMap((size) => to.sizes.map((other) => size / other));
  if (to.kind === 'plain') return from.kind === 'percent' ? [1, 0.01] : [1];
  if (from.kind !== 'plain') return [];

  // Programs print bare numbers: a fraction, milliseconds, or bytes, kilobytes and megabytes.
  const printed = { time: [1, 0.001], bytes: [1, 1024, 1024 ** 2], length: [1], mass: [1, 1000] };
  if (to.kind === 'percent') return [1, 100];

  const sizes = Object.entries(printed).find(([kind]) => kind === to.kind)?.[1] ?? [];
  return [1, ...conversions({ kind: to.kind, sizes }, to)];
}
