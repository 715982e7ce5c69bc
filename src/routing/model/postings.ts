// An inverted index: for each feature, the cards that have a weight for it.

import type { Vector } from './vocabulary.ts';

export interface Postings {
  /** Where each feature's entries begin. */
  starts: Uint32Array;
  cards: Uint16Array;
  weights: Float32Array;
  /** Each card's score for a text with no features. */
  offsets: Float32Array;
}

export interface Row {
  ids: Int32Array;
  weights: Float32Array;
  offset: number;
}

export interface Scored {
  card: number;
  score: number;
}

export const MOST_CARDS = 2 ** 16;

export function postingsOf(rows: Row[], features: number): Postings {
  const starts = new Uint32Array(features + 2);
  for (const { ids } of rows) for (const id of ids) starts[id + 2] = (starts[id + 2] ?? 0) + 1;
  for (let id = 2; id < starts.length; id++) starts[id] = (starts[id] ?? 0) + (starts[id - 1] ?? 0);

  const size = starts.at(-1) ?? 0;
  const [cards, weights] = [new Uint16Array(size), new Float32Array(size)];

  // Filling moves each start along by one feature, to where it belongs.
  for (const [card, row] of rows.entries()) {
    row.ids.forEach((id, at) => {
      const place = starts[id + 1] ?? 0;
      starts[id + 1] = place + 1;
      cards[place] = card;
      weights[place] = row.weights[at] ?? 0;
    });
  }
  return { starts, cards, weights, offsets: Float32Array.from(rows, ({ offset }) => offset) };
}

export function scoresOf(
  { starts, cards, weights, offsets }: Postings,
  { ids, values }: Vector,
): Float32Array {
  const scores = offsets.slice();

  for (let at = 0; at < ids.length; at++) {
    const id = ids[at] ?? 0;
    const value = values[at] ?? 0;

    for (let place = starts[id] ?? 0, end = starts[id + 1] ?? 0; place < end; place++) {
      const card = cards[place] ?? 0;
      scores[card] = (scores[card] ?? 0) + value * (weights[place] ?? 0);
    }
  }
  return scores;
}

/** Best first. `allowed` is asked only about cards that are good enough. */
export function best(
  scores: Float32Array,
  most: number,
  allowed: (card: number) => boolean = () => true,
): Scored[] {
  const found: Scored[] = [];
  let floor = Number.NEGATIVE_INFINITY;

  for (let card = 0; card < scores.length; card++) {
    const score = scores[card] ?? 0;
    if (score <= floor || !allowed(card)) continue;

    // The worst falls off the end of a full list, as the others move down.
    let place = Math.min(found.length, most - 1);
    while (place > 0) {
      const above = found[place - 1];
      if (!above || above.score >= score) break;
      found[place--] = above;
    }

    found[place] = { card, score };
    if (found.length === most) floor = found[most - 1]?.score ?? floor;
  }
  return found;
}
