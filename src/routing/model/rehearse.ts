// Tries the router on the roster's own examples, each held out in turn. Some whole cards are held out too, and their
// examples stand for messages that fit nobody.

import { type Corpus, idOf, type Text, valueIn } from './corpus.ts';
import { type Scored, scoresOf } from './postings.ts';
import { train } from './train.ts';
import type { Vector } from './vocabulary.ts';

export interface Attempt {
  card: number;
  /** Its place among the card's texts. */
  text: number;
  /** Its card was not there to be found. */
  stray: boolean;
  scores: Float32Array;
  /** The texts that were learnt from. */
  isLearnt(card: number, text: number): boolean;
}

const FOLDS = 5;
const ABSENT_EVERY = 10;
/** More would change the gate too little to be worth their time. */
const ENOUGH_ATTEMPTS = 4000;

export function* rehearse(corpus: Corpus, rivals: Scored[][]): Generator<Attempt> {
  const { texts } = corpus;
  const examples = texts.reduce((count, own) => count + own.length - 1, 0);
  const every = Math.ceil(examples / FOLDS / ENOUGH_ATTEMPTS);
  let made = 0;

  for (let fold = 0; fold < FOLDS && made < ENOUGH_ATTEMPTS / 2 && examples > 0; fold++) {
    const isAbsent = (card: number) =>
      texts.length > 2 && card % Math.min(ABSENT_EVERY, Math.max(texts.length, FOLDS)) === fold;
    const isLearnt = (card: number, text: number) =>
      !isAbsent(card) && (text === 0 || (text + card) % FOLDS !== fold);

    const kept = texts.map((own, card) => own.filter((_, text) => isLearnt(card, text)));
    const postings = train({ ...corpus, texts: kept }, rivals);

    for (const [card, own] of texts.entries()) {
      for (const [text, entries] of own.entries()) {
        if (text === 0 || isLearnt(card, text) || (card * 31 + text * 7 + (card >> 3)) % every !== 0)
          continue;

        made++;
        yield { card, text, stray: isAbsent(card), scores: scoresOf(postings, vectorIn(entries)), isLearnt };
      }
    }
  }
}

function vectorIn(text: Text): Vector {
  return { ids: Array.from(text, idOf), values: Array.from(text, valueIn) };
}
