import { fold } from '../memory/terms.ts';

/** A pattern for the phrase as written. It does not match inside a longer Latin word, and any space will do. */
export function patternOf(phrase: string): string {
  const words = phrase
    .trim()
    .replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
  const before = /^\s*[a-z\d]/i.test(phrase) ? '(?<![a-z\\d])' : '';
  const after = /[a-z\d]\s*$/i.test(phrase) ? '(?![a-z\\d])' : '';
  return before + words + after;
}

/** `text` must be folded. */
export function containsPhrase(text: string, phrase: string): boolean {
  return new RegExp(patternOf(fold(phrase))).test(text);
}
