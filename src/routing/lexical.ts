// Scores a message against cards by the words that they share: TF-IDF vectors and their cosine.

import { termsOf } from '../memory/terms.ts';

type Vector = Map<string, number>;

export interface Match {
  /** The card's place in the list that the index was built from. */
  card: number;
  /** From 0 to 1. */
  score: number;
  /** The card's text that is nearest to the message. */
  nearest: string;
}

export class LexicalIndex {
  private readonly rarity = new Map<string, number>();
  private readonly unseenRarity: number;
  /** For each term, pairs of a card and the term's weight in that card's centroid. */
  private readonly postings = new Map<string, number[]>();

  /** Each card is the texts that describe it. */
  constructor(private readonly cards: string[][]) {
    const texts = cards.flat();
    const counts = new Map<string, number>();
    for (const text of texts) for (const term of new Set(termsOf(text))) add(counts, term, 1);

    for (const [term, count] of counts) this.rarity.set(term, Math.log(1 + texts.length / count));
    this.unseenRarity = Math.log(1 + texts.length);

    for (const [card, own] of cards.entries()) {
      for (const [term, weight] of this.centroid(own)) {
        const posting = this.postings.get(term);
        if (posting) posting.push(card, weight);
        else this.postings.set(term, [card, weight]);
      }
    }
  }

  /** The centroids pick the cards, and each one's nearest single text then counts for half its score. */
  search(message: string, limit: number): Match[] {
    const query = this.vector(message);
    const scores = new Map<number, number>();

    for (const [term, weight] of query) {
      const posting = this.postings.get(term) ?? [];
      for (let at = 0; at < posting.length; at += 2)
        add(scores, posting[at] ?? 0, weight * (posting[at + 1] ?? 0));
    }

    return [...scores]
      .sort((a, b) => b[1] - a[1])
      .slice(0, limit)
      .map(([card, overall]) => {
        const texts = (this.cards[card] ?? []).map((text) => ({
          text,
          likeness: dot(query, this.vector(text)),
        }));
        const best = texts.reduce((a, b) => (b.likeness > a.likeness ? b : a));
        return { card, score: (overall + best.likeness) / 2, nearest: best.text };
      })
      .sort((a, b) => b.score - a.score);
  }

  /** Terms that no card has still weigh in the length, so a message about something else scores low. */
  private vector(text: string): Vector {
    return unit(new Map(termsOf(text).map((term) => [term, this.rarity.get(term) ?? this.unseenRarity])));
  }

  private centroid(texts: string[]): Vector {
    const sum: Vector = new Map();
    for (const text of texts) for (const [term, weight] of this.vector(text)) add(sum, term, weight);
    return unit(sum);
  }
}

function add<Key>(totals: Map<Key, number>, key: Key, amount: number): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (const [term, weight] of a) sum += weight * (b.get(term) ?? 0);
  return sum;
}

function unit(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector));
  for (const [term, weight] of vector) vector.set(term, weight / length);
  return vector;
}
