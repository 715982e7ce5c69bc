import { closest, distance } from 'fastest-levenshtein';

/** The name that a word may be a slip for. A far-fetched suggestion is worse than none. */
export function nearest(word: string, names: readonly string[]): string | undefined {
  if (names.length === 0) return undefined;

  const name = closest(word, names);
  return distance(word, name) <= Math.ceil((word.length + 1) / 3) ? name : undefined;
}
