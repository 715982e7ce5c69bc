// Looks for a figure in the evidence: the same number, in a unit that fits, said of the same thing.

import { HAN, shared, termsOf, words } from '../text/prose.ts';
import { agrees, chanceOf } from './chance.ts';
import type { Fact } from './fact.ts';
import type { Figure } from './read.ts';
import { conversions } from './units.ts';

/** Above this, a match must also have a word in common with the claim. */
const CROWDED = 0.2;
const MOST_MATCHES = 30;
const MOST_RIVALS = 300;

const COMPARISON = words('from than versus vs against compared behind ahead after 从 由 比 较 于');
const RUNNING_TEXT = words('the of was were is are has had 的 了 是');
const AVERAGE = words('average[sd]? avg mean median typical per each 均 中位 每');

const labels = new WeakMap<Fact, Set<string>>();

export function labelOf(fact: Fact): Set<string> {
  const terms = labels.get(fact) ?? termsOf(fact.label);
  labels.set(fact, terms);
  return terms;
}

export const subjectOf = ({ before, after }: Figure) => termsOf(`${before} ${after}`);

/** A mean is only what a sentence means if it says so. */
export function isMeant(fact: Fact, { sentence }: Figure): boolean {
  return !fact.worked || !/mean|median/.test(fact.series) || AVERAGE.test(sentence);
}

/** The fact of one source that bears a figure out. */
export function locate(figure: Figure, facts: Fact[], question: string): Fact | undefined {
  const { readings, matches } = compare(figure, facts);
  if (matches.length === 0) return undefined;

  const crowded = chanceOf(figure, readings) > CROWDED;
  const topic = termsOf(figure.sentence);
  const related = (fact: Fact) => shared(topic, fact.sentence ? termsOf(fact.sentence) : labelOf(fact)) > 0;

  const asked = termsOf(question);
  const strays = (fact: Fact) => couldShareWords(figure, fact) && shared(asked, termsOf(fact.sentence)) < 2;

  // The nearest comes first, since a rough figure stands for it in later arithmetic.
  const distance = ({ value }: Fact) => Math.abs(value - figure.value);
  return matches
    .filter((fact) => fact.direction * figure.direction >= 0 && isMeant(fact, figure))
    .filter(
      (fact) => related(fact) || isTranslated(figure, fact) || !(needsWords(fact, crowded) || strays(fact)),
    )
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MOST_MATCHES)
    .find((fact) => !hasRival(figure, fact, facts));
}

/** The number is written in the evidence, of whatever subject. */
export const occurs = (figure: Figure, facts: Fact[]) =>
  compare(figure, facts).matches.some(({ worked }) => !worked);

function compare(figure: Figure, facts: Fact[]) {
  const factors = new Map<string, number[]>();
  const readings: number[] = [];
  const matches: Fact[] = [];

  for (const fact of facts) {
    const unit = fact.kind === 'plain' ? fact.kind : fact.kind + fact.sizes[0];
    const known = factors.get(unit) ?? conversions(fact, figure);
    factors.set(unit, known);

    for (const factor of known) {
      const reading = fact.value * factor;
      if (Math.abs(reading - figure.value) < 50 * figure.slack) readings.push(reading);
      if (agrees(figure, reading) && matches.length < MOST_RIVALS) matches.push(fact);
    }
  }
  return { readings, matches };
}

/** There are few totals of a whole table, however many cells it has. */
const needsWords = (fact: Fact, crowded: boolean) => crowded && !(fact.worked && !fact.row);

/** Across languages no word can be shared, so the very same number in the same unit has to do. */
function isTranslated({ kind, value, sentence }: Figure, fact: Fact): boolean {
  const same = kind === fact.kind && value === fact.value && !['plain', 'count'].includes(kind);
  return same && HAN.test(sentence) !== HAN.test(fact.sentence || fact.label);
}

/** Two full sentences in one language that have no word in common are about different things. */
function couldShareWords(figure: Figure, { sentence }: Fact): boolean {
  const sameLanguage = HAN.test(sentence) === HAN.test(figure.sentence);
  const least = HAN.test(sentence) ? 8 : 4;

  const full = termsOf(sentence).size >= least && termsOf(figure.sentence).size >= least - 1;
  return sameLanguage && full && RUNNING_TEXT.test(sentence);
}

/** The claim names another member of the series, and not this one: West's sales, with the number of East's. */
function hasRival(figure: Figure, fact: Fact, facts: Fact[]): boolean {
  if (COMPARISON.test(figure.before.slice(-25))) return false;

  const subject = subjectOf(figure);
  const own = labelOf(fact);
  const series = facts.filter((other) => other.series === fact.series && other.value !== fact.value);

  return series.slice(0, MOST_RIVALS).some((other) => {
    const theirs = labelOf(other);
    const onlyOwn = new Set([...own].filter((term) => !theirs.has(term)));
    const onlyTheirs = new Set([...theirs].filter((term) => !own.has(term)));

    // Pairs of Chinese characters straddle words, so half of them is a whole name.
    const named = shared(onlyTheirs, subject) / onlyTheirs.size;
    return onlyOwn.size > 0 && shared(onlyOwn, subject) === 0 && named >= (HAN.test(other.label) ? 0.5 : 0.6);
  });
}
