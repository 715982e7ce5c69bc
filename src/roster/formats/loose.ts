// Other people's fields come in any shape. These take what is usable, and never refuse.

import { z } from 'zod';
import { type Bilingual, languageOf } from '../../contracts/text.ts';

export type Fields = Record<string, unknown>;

const record = z.custom<Fields>((value) => typeof value === 'object' && !Array.isArray(value));
const scalar = z.union([z.string(), z.number(), z.boolean()]);

export function fieldsOf(value: unknown): Fields {
  return (value !== null && typeof value === 'object' && record.safeParse(value).data) || {};
}

/** The value under a dotted path. */
export function at(value: unknown, path: string): unknown {
  return path.split('.').reduce((inner, key) => fieldsOf(inner)[key], value);
}

/** The first of the values that is text and not empty. */
export function textOf(...values: unknown[]): string {
  const texts = values.map((value) => (value ? String(scalar.safeParse(value).data ?? '').trim() : ''));
  return texts.find(Boolean) ?? '';
}

export function itemsOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value ? [value] : [];
}

export function textsOf(value: unknown): string[] {
  return itemsOf(value)
    .map((item) => textOf(item))
    .filter(Boolean);
}

/** A list, or one string with commas in it. */
export function wordsOf(value: unknown): string[] {
  return textsOf(value)
    .flatMap((words) => words.split(/[,，、;；\n]/))
    .map((word) => word.trim())
    .filter(Boolean);
}

/** Of entries that are names, or objects with a name. */
export function namesOf(value: unknown): string[] {
  return itemsOf(value).flatMap((item) =>
    wordsOf(textOf(item, at(item, 'slug'), at(item, 'name'), at(item, 'id'))),
  );
}

/** One string, or `{ zh, en }`. */
export function translationsOf(value: unknown): string[] {
  return textsOf([value, at(value, 'zh'), at(value, 'en')]);
}

export function inBoth(texts: string[], fallback: string): Bilingual {
  const [first = fallback] = texts;
  const isChinese = (text: string) => /\p{sc=Han}/u.test(text);

  return {
    zh: texts.find(isChinese) ?? first,
    en: texts.find((text) => !isChinese(text) && languageOf(text) === 'en') ?? first,
  };
}

export function isFilled(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return Boolean(textOf(value)) || Object.keys(fieldsOf(value)).length > 0;
}

export function unique<T>(items: T[]): T[] {
  return [...new Set(items)];
}
