import type { Bilingual, Language } from '../contracts/text.ts';
import { en } from './wording/en.ts';
import { zh } from './wording/zh.ts';

export type Words = typeof en;

export const WORDS: Record<Language, Words> = { en, zh };

/** Something to say, before it is known in which language. */
export type Phrase = (w: Words) => string;

export function bilingual(phrase: Phrase): Bilingual {
  return { zh: phrase(zh), en: phrase(en) };
}

/** A request that cannot be met. Its phrase names the cause and the fix, and is safe to show. */
export class Refusal extends Error {
  constructor(readonly phrase: Phrase) {
    super(phrase(en));
  }
}
