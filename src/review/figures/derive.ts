// Decides whether a figure follows from two or more others. The words of the claim choose the operation and the
// operands, and a result counts only if few of the figure's neighbours would have been reached as well.

import { sum } from '../../contracts/lists.ts';
import { found, pattern, shared, termsOf, words } from '../text/prose.ts';
import { agrees, chanceOf } from './chance.ts';
import type { Fact } from './fact.ts';
import { ofLeaders } from './leaders.ts';
import { isMeant, labelOf, subjectOf } from './locate.ts';
import { FALL, type Figure, RISE } from './read.ts';
import { conversions, ratesIn } from './units.ts';

const MOST_CHANCE = 0.13;
const MOST_OPERANDS = 14;
const MOST_SEARCHED = 3000;

const CHANGE = words(`
  growth change increase decrease decline drop reduction cut faster slower cheaper more less fewer
  sav(e|es|ed|ing)
  improve\\w* above below 增[幅速] [涨降跌]幅 同比 环比 变化 节省 便宜 [高低多少快慢贵][了出约]`);
const SHARE = words('share of accounts? makes?_up rate ratio margin 占 率 份额 比例');
const GAP = words('than leads? trails? ahead behind gap difference together combined 比 领先 落后 差');
const WITHOUT = words('without excluding except apart_from rest remaining others? 除 不含 不算 其余 其他 剩');
const POINTS = words('points? pp 百分点');
const TOTAL = words(
  'total(s|led|ing)? overall combined together sum altogether in_all 合计 总 共 整体 加起来',
);
const AVERAGE = words('average[sd]? avg mean per each 均 每 单价');

/** Quarters, days and months, by which a total is spread or scaled up. */
const PERIODS: [RegExp, number[]][] = [
  [words('year(ly)? annual(ly)? month(ly)? 年 月'), [12]],
  [words('quarter(ly)? 季'), [3, 4]],
  [words('day daily week(ly)? 日 天 周'), [7, 30, 365]],
];

const REFERS_BACK = pattern`^\W{0,4}?${words('that this which in_other_words 这 即 也就是 相当于 折合 前者 后者')}`;

const PERIOD_NAME = /\b(q[1-4]|h[12]|(19|20)\d\d)\b|\d\d? ?月/i;

/** What a figure may be worked out from. */
interface Known {
  /** Confirmed in the same sentence. */
  near: Fact[];
  /** Confirmed in the sentence before. */
  previous: Fact[];
  /** Confirmed just before or after it. */
  around: Fact[];
  /** Confirmed anywhere in the report. */
  stated: Fact[];
  /** The numbers of the request. */
  asked: Fact[];
  all: Fact[];
}

export function derives(figure: Figure, { near, previous, around, stated, asked, all }: Known): boolean {
  const usable = all.slice(0, MOST_SEARCHED).filter((fact) => isOperand(fact) && isMeant(fact, figure));
  const inSentence = TOTAL.test(figure.before) ? [] : rowsNamedBy(termsOf(figure.sentence), usable);
  const beside = rowsNamedBy(subjectOf(figure), inSentence);
  const named = beside.length > 0 ? beside : inSentence;
  if (stated.some((fact) => isRestated(figure, fact, named))) return true;

  if (reaches(figure, ofLeaders(figure, usable))) return true;

  const compared = GAP.test(`${figure.before} ${figure.after}`) ? inSentence : [];
  const written = usable.filter(({ worked }) => !worked);
  const summaries = usable.filter(({ worked, row }) => worked && !row);
  const topical = related(figure, usable);

  // A claim about one row rests on that row, or on what its own sentence says.
  const subtotals = inSentence.filter(({ series }) => series.includes(' sum'));
  const remainder = WITHOUT.test(figure.sentence) ? [...subtotals, ...summaries] : [];
  const ofRow = [named, [...named, ...near], compared, remainder, figure.kind === 'times' ? subtotals : []];

  // There are only a hundred whole percentages, so wider pools would reach too many of them.
  const sameKind = written.filter(({ kind }) => kind === figure.kind);
  const wider = figure.kind === 'percent' ? [] : [[...near, ...topical], [...around, ...asked], sameKind];

  // A percentage that names neither an operation nor anything in the evidence could be of any two numbers.
  const isAdrift = figure.kind === 'percent' && topical.length === 0 && !hasOperation(figure);
  const ofWhole = isAdrift ? [stated] : [topical, summaries, stated, written, ...wider];
  const pools = [
    near,
    [...near, ...asked],
    named.length === 0 && REFERS_BACK.test(figure.sentence) ? previous : [],
    overTime(near, usable),
    pinpointed(figure, usable),
    ...(named.length > 0 ? ofRow : ofWhole),
  ];

  return pools.some((pool) => {
    const operands = [...new Map(pool.map((fact) => [`${fact.kind} ${fact.value}`, fact])).values()];
    return operands.length <= MOST_OPERANDS && reaches(figure, resultsOf(figure, operands));
  });
}

function hasOperation({ direction, sentence }: Figure): boolean {
  return direction !== 0 || [CHANGE, RISE, FALL, SHARE, TOTAL].some((cue) => cue.test(sentence));
}

/** A row's label, or the minutes of "2 hours 10 minutes", is no quantity of its own. */
const isOperand = ({ kind, series }: Fact) => kind !== 'id' && !series.endsWith(' part');

function reaches(figure: Figure, results: number[]): boolean {
  const few = results.length <= 4;
  return (
    results.some((result) => agrees(figure, result)) && (few || chanceOf(figure, results) <= MOST_CHANCE)
  );
}

/** A summary repeats, perhaps rounded, what was worked out elsewhere of the same rows. */
function isRestated(figure: Figure, other: Fact, named: Fact[]): boolean {
  if (other.series !== 'derived' || other.kind !== figure.kind || !agrees(figure, other.value)) return false;

  const terms = termsOf(other.sentence);
  const sameRows = named.length === 0 || rowsNamedBy(terms, named).length > 0;
  return sameRows && other.direction * figure.direction >= 0 && shared(terms, termsOf(figure.sentence)) > 0;
}

/** "Up 11%" leaves unsaid the earlier period of the same measure. */
function overTime(near: Fact[], facts: Fact[]): Fact[] {
  const subject = ({ series, row }: Fact) => `${series} ${row.replace(PERIOD_NAME, '')}`;
  const subjects = new Set(near.filter(({ row }) => PERIOD_NAME.test(row)).map(subject));

  return subjects.size > 0 ? facts.filter((fact) => subjects.has(subject(fact))) : [];
}

/** The cells and subtotals whose whole row and column the sentence names, as in "West's share of Q2 revenue". */
function pinpointed({ sentence }: Figure, facts: Fact[]): Fact[] {
  const months = (text: string) => found(text, /\d\d? ?月/).map((month) => month.replace(' ', ''));
  const terms = new Set([...termsOf(sentence), ...months(sentence)]);

  return facts.filter((fact) => {
    if (!fact.row.trim() || /count|across/.test(fact.series)) return false;

    const own = [...labelOf(fact), ...months(fact.row)];
    return own.length > 1 && own.every((term) => terms.has(term));
  });
}

function rowsNamedBy(subject: Set<string>, facts: Fact[]): Fact[] {
  const rows = [...new Set(facts.map(({ row }) => row))];
  const named = new Set(rows.filter((row) => shared(termsOf(row), subject) > 0));

  return facts.filter(({ row, series }) => named.has(row) && !series.includes('across'));
}

/** The facts whose labels have most in common with the sentence. */
function related({ sentence }: Figure, facts: Fact[]): Fact[] {
  const topic = termsOf(sentence);

  return facts
    .map((fact) => ({ fact, score: shared(labelOf(fact), topic) }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, 6)
    .map(({ fact }) => fact);
}

function resultsOf(figure: Figure, operands: Fact[]): number[] {
  const pairs = operands.flatMap((a, at) => operands.slice(at + 1).map((b): [Fact, Fact] => [a, b]));
  const alike = pairs.flatMap(([a, b]) => inOneUnit(a, b));

  if (figure.kind === 'percent') return percentages(figure, operands, alike);
  if (figure.kind === 'times') return alike.flatMap(({ low, high }) => [high / low, high / low - 1]);
  return amounts(figure, operands, pairs, alike);
}

type Pair = ReturnType<typeof inOneUnit>[number];

/** `trend` is 1 for a rise and -1 for a fall, where the labels put the two in order of time. */
function inOneUnit(a: Fact, b: Fact) {
  const [factor] =
    b.kind === 'count' && a.kind === 'money' ? [] : [...conversions(b, a), ...conversions(a, b)];
  if (factor === undefined) return [];

  const other = b.value * (a.kind === b.kind ? factor : 1);
  const trend = Math.sign(periodOf(b) - periodOf(a)) * Math.sign(other - a.value) || 0;
  return [
    {
      unit: a.kind === 'plain' ? b : a,
      low: Math.min(a.value, other),
      high: Math.max(a.value, other),
      trend,
    },
  ];
}

function periodOf({ label }: Fact): number {
  const [year, quarter] = [/(?<!\d)20\d\d(?!\d)/.exec(label)?.[0], /\bq([1-4])\b/i.exec(label)?.[1]];

  // A fourth quarter with no year may come before the first or after it.
  return year ? Number(year) * 10 + Number(quarter ?? 0) : Number(quarter === '4' ? undefined : quarter);
}

function percentages(figure: Figure, operands: Fact[], alike: Pair[]): number[] {
  const cue = `${figure.before} ${figure.after}`;
  const rates = alike.filter(({ unit }) => unit.kind === 'percent');
  const sizes = alike.filter(({ unit }) => unit.kind !== 'percent');

  const changes = (POINTS.test(cue) ? [] : sizes.length > 0 ? sizes : rates)
    .filter(({ trend }) => trend * figure.direction >= 0)
    .flatMap(({ low, high, trend }) => {
      const direction = figure.direction || trend;
      return [...(direction >= 0 ? [high / low - 1] : []), ...(direction <= 0 ? [1 - low / high] : [])];
    });
  const shares = [
    ...operands.flatMap(({ value, total, kind }) => (total && kind !== 'percent' ? [value / total] : [])),
    ...sizes.flatMap(({ low, high }) => [low / high, ...(sizes.length === 1 ? restOf(low, high) : [])]),
    ...(TOTAL.test(cue) ? [sum(operands.map(({ value, total }) => (total ? value / total : 0)))] : []),
  ];

  const given = operands.filter(({ kind }) => kind === 'percent').map(({ value }) => value);
  const ofRates = [
    ...rates.flatMap(({ low, high }) => [high - low, high + low]),
    sum(given),
    100 - sum(given),
  ];

  const changed = figure.direction !== 0 || [CHANGE, RISE, FALL].some((regex) => regex.test(cue));
  const fractions = changed ? changes : SHARE.test(cue) ? shares : [...changes, ...shares];
  return [...fractions.map((fraction) => 100 * fraction), ...(given.length > 0 ? ofRates : [])];
}

/** 30 failures beside 70 successes are 30%, and 30 failures of 100 leave 70%. */
const restOf = (low: number, high: number) => [1 - low / high, low / (low + high), high / (low + high)];

function amounts(figure: Figure, operands: Fact[], pairs: [Fact, Fact][], alike: Pair[]): number[] {
  const inUnit = (unit: Fact, values: number[]) =>
    conversions(unit, figure).flatMap((factor) => values.map((value) => value * factor));
  const averaged = AVERAGE.test(figure.sentence);
  const periods = PERIODS.flatMap(([regex, factors]) => (regex.test(figure.sentence) ? factors : []));

  const sums = alike
    .filter(({ unit }) => unit.kind !== 'percent' || figure.kind === 'plain')
    .flatMap(({ unit, low, high }) =>
      inUnit(unit, [high - low, high + low, averaged ? (high + low) / 2 : 0]),
    );

  const products = pairs.flatMap(([a, b]) => {
    const [rate, base] = a.kind === 'percent' ? [a, b] : [b, a];
    const part = (base.value * rate.value) / 100;
    if (rate.kind === 'percent') return inUnit(base, [part, base.value + part, base.value - part]);

    const quotients = averaged || a.kind !== b.kind ? [a.value / b.value, b.value / a.value] : [];
    return [a.value * b.value, ...quotients];
  });

  // A price per kilogram may come from a weight in tonnes.
  const rates = ratesIn(figure.sentence).flatMap((per) =>
    pairs
      .flatMap(([a, b]): [Fact, Fact][] => [
        [a, b],
        [b, a],
      ])
      .filter(([amount, base]) => base.kind === per.kind && amount.kind !== per.kind)
      .flatMap(([amount, base]) =>
        inUnit(
          amount,
          conversions(base, per).map((factor) => amount.value / (base.value * factor)),
        ),
      ),
  );

  const spread = operands.flatMap((fact) =>
    periods.flatMap((period) => inUnit(fact, [fact.value * period, fact.value / period])),
  );
  const fitting = operands.flatMap((fact) => inUnit(fact, [fact.value]).slice(0, 1));
  const whole = fitting.length > 2 ? [sum(fitting), averaged ? sum(fitting) / fitting.length : 0] : [];

  return [...sums, ...products, ...rates, ...spread, ...whole].filter((result) => result > 0);
}
