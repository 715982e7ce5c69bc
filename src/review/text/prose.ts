// Takes text apart, in Chinese and English alike.

import { anyOf } from '../../contracts/text.ts';

const LONGEST_SENTENCE = 1000;
const SENTENCE_END = /(?<=[.!?])\s+|(?<=[。！？])|\n/;
const CLAUSE_END = /,\s|[;，；]|\s[—–]\s|\s(?=but\s|so\s|because\s)/;

export const HAN = /[\u4e00-\u9fff]/;
export const URLS = /https?:\/\/[^\s<>"'`|\]\u3000-\u303f\uff00-\uffef“”]{1,2000}/gi;
export const QUOTED = /"([^"\n]{1,600})"|“([^”]{1,600})”|「([^」]{1,600})」|『([^』]{1,600})』/g;
export const FILE_NAMES = /(?<![\w./-])[\w./\u4e00-\u9fff-]{0,120}\.[a-z][a-z\d]{0,7}\b/gi;

const FUNCTION_WORDS = new Set(
  `a about after all also an and any are around as at be been before both but by can did do does each for from had
  has have he her his how i if in into is it its just me more most my no not now of on only or our out over per she
  so some than that the their them then there these they this those to under up us was we were what when which
  while who will with you your`.split(/\s+/),
);

/** A regex whose parts are other regexes, so that each part can have a name. */
export function pattern(strings: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  return new RegExp(String.raw(strings, ...parts.map(({ source }) => `(?:${source})`)), 'i');
}

/** Matches any of the space-separated words. Latin ones must stand alone, and `_` stands for a space. */
export function words(list: string): RegExp {
  const alternatives = list
    .trim()
    .split(/\s+/)
    .map((word) => word.replaceAll('_', ' '));
  const latin = alternatives.filter((word) => !HAN.test(word)).join('|');
  const han = alternatives.filter((word) => HAN.test(word)).join('|');

  const sources = [latin && `\\b(?:${latin})\\b`, han];
  return anyOf(...sources.filter(Boolean).map((source) => new RegExp(source)));
}

export const everywhere = ({ source }: RegExp) => new RegExp(source, 'gi');

export const found = (text: string, regex: RegExp): string[] => [...(text.match(everywhere(regex)) ?? [])];

export const withoutBlocks = (text: string) => text.replace(/```[\s\S]*?```/g, '\n');

export const withoutCode = (text: string) => withoutBlocks(text).replace(/`[^`\n]*`/g, ' ');

export const withoutQuotes = (text: string) => text.replace(QUOTED, ' ').replace(/^>.*/gm, '');

/** Without emphasis, zero-width characters and full-width digits, which hide words from a pattern. */
export function plain(text: string): string {
  return text
    .replace(/\*\*|[\u200b-\u200c\u2060\ufeff\r]/g, '')
    .replace(/[０-９％]/g, (character) => character.normalize('NFKC'))
    .replaceAll('’', "'");
}

export function sentencesOf(text: string): string[] {
  return text
    .split(SENTENCE_END)
    .flatMap((sentence) => sentence.match(new RegExp(`.{1,${LONGEST_SENTENCE}}`, 'g')) ?? [])
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

export const clausesOf = (sentence: string) => sentence.split(CLAUSE_END).map((clause) => clause.trim());

/** Letters and digits alone, so that spacing, case and punctuation make no difference. */
export const squeezed = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/** What a passage is about: the stems of its words, and its pairs of Chinese characters. */
export function termsOf(text: string): Set<string> {
  const latin = (text.toLowerCase().match(/[a-z][a-z\d]+/g) ?? [])
    .filter((word) => !FUNCTION_WORDS.has(word))
    .map((word) => word.replace(/(?<=[a-z]{3})(ing|ed|es|e|s)$/, ''));
  const pairs = [...text.matchAll(/(?=([\u4e00-\u9fff]{2}))/g)].map(([, pair = '']) => pair);

  return new Set([...latin, ...pairs]);
}

export const shared = (a: Set<string>, b: Set<string>) => [...a].filter((term) => b.has(term)).length;

/** As a writer counts: words, and each Chinese character as one. */
export const lengthOf = (text: string) => found(text, /[\u4e00-\u9fff]|[a-z\d][\w'-]*/).length;

export const baseName = (path: string) => path.split('/').at(-1) ?? path;
