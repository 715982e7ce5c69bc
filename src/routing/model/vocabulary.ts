// Numbers the features of a roster, and weighs each by its rarity. It is flat arrays, to be saved and sent between threads.

import type { Features } from './features.ts';

export interface Vocabulary {
  /** A hash table with open addressing: pairs of a feature's hash and its number, counted from 1. */
  slots: Int32Array;
  /** By number. Number 0 stands for every feature that no card has. */
  rarity: Float32Array;
}

/** Of length 1, in which the features that no card has take their share. */
export interface Vector {
  ids: number[];
  values: number[];
}

export function vocabularyOf(texts: Iterable<Features>): Vocabulary {
  let slots = new Int32Array(2 ** 12);
  const counts = [0];
  let total = 0;

  for (const features of texts) {
    total++;

    for (const hash of features.keys()) {
      const slot = slotOf(slots, hash);
      const id = slots[slot + 1] || counts.length;

      counts[id] = (counts[id] ?? 0) + 1;
      slots[slot] = hash;
      slots[slot + 1] = id;
      if (counts.length * 3 > slots.length) slots = doubled(slots);
    }
  }
  return { slots, rarity: Float32Array.from(counts, (count) => 1 + Math.log((total + 1) / (count + 1))) };
}

export function vectorOf({ slots, rarity }: Vocabulary, features: Features): Vector {
  const ids: number[] = [];
  const values: number[] = [];
  let all = 0;

  for (const [hash, weight] of features) {
    const id = slots[slotOf(slots, hash) + 1] ?? 0;
    const value = weight * (rarity[id] ?? 0);
    all += value * value;
    if (id === 0) continue;

    ids.push(id);
    values.push(value);
  }

  const length = Math.sqrt(all) || 1;
  return { ids, values: values.map((value) => value / length) };
}

/** The cosine of two texts, in which a feature that no card has counts too. */
export function likeness({ slots, rarity }: Vocabulary, features: Features): (other: Features) => number {
  const weighed = (hash: number, weight: number) =>
    weight * (rarity[slots[slotOf(slots, hash) + 1] ?? 0] ?? 0);
  const own = Math.hypot(...[...features].map(([hash, weight]) => weighed(hash, weight)));

  return (other) => {
    let [shared, all] = [0, 0];

    for (const [hash, weight] of other) {
      const value = weighed(hash, weight);
      const mine = features.get(hash);
      all += value * value;
      if (mine) shared += (value * value * mine) / weight;
    }
    return shared / (own * Math.sqrt(all) || 1);
  };
}

function slotOf(slots: Int32Array, hash: number): number {
  const mask = slots.length - 2;
  let slot = (hash << 1) & mask;

  while (slots[slot + 1] !== 0 && slots[slot] !== hash) slot = (slot + 2) & mask;
  return slot;
}

function doubled(old: Int32Array): Int32Array<ArrayBuffer> {
  const slots = new Int32Array(old.length * 2);

  for (let at = 0; at < old.length; at += 2) {
    if (old[at + 1]) slots.set(old.subarray(at, at + 2), slotOf(slots, old[at] ?? 0));
  }
  return slots;
}
