// Builds and calibrates an index. It is a pure function, and its result is plain data.

import { corpusOf, type Lesson } from './corpus.ts';
import { fitGate, type Gate, type Lead, type Sample } from './gate.ts';
import { centresOf, type Embeddings, nearness } from './meaning.ts';
import { best, type Postings, type Scored } from './postings.ts';
import { type Attempt, rehearse } from './rehearse.ts';
import { rivalsOf, train } from './train.ts';
import type { Vocabulary } from './vocabulary.ts';

export interface Material {
  lessons: (Lesson & { id: string })[];
  embeddings?: Embeddings;
}

export interface Index {
  ids: string[];
  /** How many examples each card had. */
  examples: Uint16Array;
  vocabulary: Vocabulary;
  postings: Postings;
  rivals: Scored[][];
  gate: Gate;
  /** `gate` is absent where there were too few examples to tell how far embeddings can be trusted. */
  meaning?: { centres: Int8Array[]; weight: number; gate?: Gate };
}

/** The roster's own examples choose among these, so embeddings that do not help count for nothing. */
const MEANING_WEIGHTS = [0, 1, 2, 4, 8];
const UNTESTED_WEIGHT = 3;
const EMBEDDED_SAMPLES = { fewest: 30, most: 1500 };
const RIVALS_KEPT = 12;

export function buildIndex({ lessons, embeddings }: Material): Index {
  const corpus = corpusOf(lessons);
  const features = corpus.vocabulary.rarity.length;
  const rivals = rivalsOf(corpus.texts, features);

  const samples: Sample[] = [];
  const byWeight: Sample[][] = MEANING_WEIGHTS.map(() => []);
  const centres = new Map<Attempt['isLearnt'], Int8Array[]>();

  for (const attempt of rehearse(corpus, rivals)) {
    const { card, text, scores, isLearnt } = attempt;
    samples.push(sampleOf(attempt, scores));

    const vector = embeddings?.[card]?.[text];
    if (!embeddings || !vector || (byWeight[0]?.length ?? 0) >= EMBEDDED_SAMPLES.most) continue;

    centres.set(isLearnt, centres.get(isLearnt) ?? centresOf(embeddings, isLearnt));
    const near = nearness(centres.get(isLearnt) ?? [], vector);
    for (const [at, weight] of MEANING_WEIGHTS.entries())
      byWeight[at]?.push(sampleOf(attempt, withMeaning(scores, near, weight)));
  }

  return {
    ids: lessons.map(({ id }) => id),
    examples: Uint16Array.from(lessons, ({ examples }) => Math.min(examples.length, 0xffff)),
    vocabulary: corpus.vocabulary,
    postings: train(corpus, rivals),
    rivals: rivals.map((own) => own.slice(0, RIVALS_KEPT)),
    gate: fitGate(samples),
    meaning: embeddings && { centres: centresOf(embeddings), ...trustIn(byWeight) },
  };
}

export function withMeaning(scores: Float32Array, near: Float32Array, weight: number): Float32Array {
  return scores.map((score, card) => score + weight * (near[card] ?? 0));
}

/** A card with no rival leads from nothing. */
export function leadOf([first, second]: { score: number }[]): Lead {
  const score = first?.score ?? 0;
  return { score, margin: score - (second?.score ?? Math.min(score, 0)) };
}

function sampleOf({ card, stray }: Attempt, scores: Float32Array): Sample {
  const top = best(scores, 2);
  return { ...leadOf(top), stray, right: top[0]?.card === card };
}

function trustIn(byWeight: Sample[][]): { weight: number; gate?: Gate } {
  const rights = byWeight.map((samples) => samples.filter(({ right }) => right).length);
  const at = rights.indexOf(Math.max(...rights));
  const samples = byWeight[at] ?? [];

  if (samples.length < EMBEDDED_SAMPLES.fewest) return { weight: UNTESTED_WEIGHT };
  return { weight: MEANING_WEIGHTS[at] ?? 0, gate: fitGate(samples) };
}
