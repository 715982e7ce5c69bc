// What a text is scored by: words, pairs of words and runs of letters, and for Chinese, characters and their pairs.
// A feature is known only by its hash, so a saved index holds nobody's words.

import { fold } from '../../memory/terms.ts';

/** Weights by hash. */
export type Features = Map<number, number>;

const RUN = /\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu;
const HAN = /\p{sc=Han}/u;
const NUMBER = /\d+|[二三四五六七八九十两]/g;
const ENDING = /(?<=...)(ations?|ions?|ments?|ers?|ors?|ing|ed|es|e|al|ly|y|(?<!s)s)$/;

const LONGEST_TEXT = 2000;
const SEED = { word: 0x811c9dc5, letters: 0x01000193, pair: 0x9e3779b1 };
/** A common word has no runs of letters, which would match inside other words, so it weighs a little more itself. */
const WEIGHT = { word: 1, commonWord: 1.25, pair: 0.5, letters: 0.35, character: 1, characters: 0.7 };

export const COMMON_WORDS = new Set(
  `a about all also am an and any are as at be been both but by can could did do does each for from get give had has have he
  help here how i id if im in into is it its ive just know let like make many may me might more most much my need no not now
  of on one only or other our out over own please same see she should show so some such tell than thank thanks that the their
  them then there these they this those through to too up us use using very want was way we well were what when where which
  while who why will with would you your able assist available based best detailed details find good hello hey hi including
  information kindly looking new possible provide really regarding related specific specifically various`.split(
    /\s+/,
  ),
);

/** How people phrase a request tells experts apart. How an author phrased a description does not, so there only its subject counts. */
export function featuresOf(text: string, kind: 'request' | 'description' = 'request'): Features {
  const features: Features = new Map();
  const repeats = new Map<number, number>();

  const add = (hash: number, weight: number) => {
    if (!features.has(hash)) return void features.set(hash, weight);

    const times = (repeats.get(hash) ?? 1) + 1;
    repeats.set(hash, times);
    features.set(hash, weight * (1 + Math.log(times)));
  };

  let previous: number | undefined;
  for (const run of runsOf(text)) {
    const isCommon = COMMON_WORDS.has(run);

    if (HAN.test(run)) {
      addCharacters(run, add);
      previous = undefined;
    } else if (kind === 'request' || !isCommon) {
      const word = hashOf(stem(run), SEED.word);
      add(word, isCommon ? WEIGHT.commonWord : WEIGHT.word);
      if (kind === 'request' && previous !== undefined) add(mix(mix(SEED.pair, previous), word), WEIGHT.pair);

      if (!isCommon) addLetters(` ${run} `, add);
      previous = word;
    }
  }
  return features;
}

/** Words, and runs of Chinese. Which number a request has says nothing about who should get it. */
export function runsOf(text: string): string[] {
  const plain = fold(text.slice(0, LONGEST_TEXT)).replace(/['’]/g, '');
  return plain.replace(NUMBER, (number) => (HAN.test(number) ? '零' : '0')).match(RUN) ?? [];
}

export function stem(word: string): string {
  if (word.length <= 3) return word;
  return word
    .replace(/ies$/, 'y')
    .replace(ENDING, '')
    .replace(/([^aeiouls])\1$/, '$1');
}

type Add = (hash: number, weight: number) => void;

function addCharacters(run: string, add: Add): void {
  for (let at = 0; at < run.length; at++) {
    const one = mix(SEED.word, run.charCodeAt(at));
    add(one, WEIGHT.character);
    if (at + 1 < run.length) add(mix(one, run.charCodeAt(at + 1)), WEIGHT.characters);
  }
}

/** Runs of three to five letters. Those of a long word weigh less each, or it would drown the short ones. */
function addLetters(word: string, add: Add): void {
  const weight = WEIGHT.letters * (12 / Math.max(1, 3 * word.length - 9)) ** 0.3;

  for (let from = 0; from + 3 <= word.length; from++) {
    let hash = SEED.letters;

    for (let at = from; at < Math.min(from + 5, word.length); at++) {
      hash = mix(hash, word.charCodeAt(at));
      if (at - from >= 2) add(hash, weight);
    }
  }
}

function hashOf(text: string, seed: number): number {
  let hash = seed;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** Thirty bits, which V8 keeps as a small integer on every platform. */
function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x85ebca6b);
  return (mixed ^ (mixed >>> 15)) & 0x3fffffff;
}
