// A roster's texts as vectors. At 300,000 texts every byte counts, so an entry is one integer.

import { type Features, featuresOf } from './features.ts';
import { NOBODYS } from './nobodys.ts';
import { type Vocabulary, vectorOf, vocabularyOf } from './vocabulary.ts';

/** What one card is learnt from. */
export interface Lesson {
  description: string;
  examples: string[];
}

export interface Corpus {
  vocabulary: Vocabulary;
  /** By card, each with its description first. */
  texts: Text[][];
  /** Texts that belong to no card. */
  nobodys: Text[];
}

/** Each entry is a feature's number, above a byte that holds its value. */
export type Text = Uint32Array;

export const idOf = (entry: number) => entry >>> 8;
export const valueIn = (entry: number) => (entry & 255) * (1 / 255);

export function corpusOf(lessons: Lesson[]): Corpus {
  const nobodys = NOBODYS.map((text) => featuresOf(text));

  // Reading the texts twice costs less than keeping them.
  function* all(): Generator<Features> {
    for (const lesson of lessons) yield* featuresIn(lesson);
    yield* nobodys;
  }
  const vocabulary = vocabularyOf(all());

  return {
    vocabulary,
    texts: lessons.map((lesson) => textsOf(vocabulary, featuresIn(lesson))),
    nobodys: textsOf(vocabulary, nobodys),
  };
}

/** They share one block of memory. */
function textsOf(vocabulary: Vocabulary, all: Features[]): Text[] {
  const vectors = all.map((features) => vectorOf(vocabulary, features));
  const block = new Uint32Array(vectors.reduce((size, { ids }) => size + ids.length, 0));
  let end = 0;

  return vectors.map(({ ids, values }) => {
    for (const [at, id] of ids.entries())
      block[end++] = (id << 8) | Math.max(1, Math.round(255 * (values[at] ?? 0)));
    return block.subarray(end - ids.length, end);
  });
}

function featuresIn({ description, examples }: Lesson): Features[] {
  return [featuresOf(description, 'description'), ...examples.map((example) => featuresOf(example))];
}
