// An admin's changes to the words of a card.

import { closest } from 'fastest-levenshtein';
import { type CardText, cardText } from '../contracts/expert.ts';
import { Refusal } from '../outbox/wording.ts';
import type { Expert } from './roster.ts';

const FIELDS = cardText.keyof().options;

/** Values replace the field's. On a list, `+x` adds and `-x` takes away. With none, the pack's own come back. */
export function edited({ edits, portable }: Expert, name: string, values: string[]): CardText {
  const field = FIELDS.find((known) => known === name.toLowerCase());
  if (!field) throw new Refusal((w) => w.roster.noField(name, closest(name, FIELDS), FIELDS));

  const { [field]: _, ...others } = edits;
  if (values.length === 0) return others;

  const now = portable[field];
  const value = Array.isArray(now) ? editedList(now, values) : values.join(' ');

  // A title is edited in the language that it is written in.
  const language = /\p{sc=Han}/u.test(values.join('')) ? 'zh' : 'en';
  const parsed = cardText.safeParse({
    [field]: field === 'title' ? { ...portable.title, [language]: value } : value,
  });

  if (!parsed.success)
    throw new Refusal((w) => w.roster.badValue(field, parsed.error.issues[0]?.message ?? ''));
  return { ...others, ...parsed.data };
}

function editedList(now: unknown[], values: string[]): unknown[] {
  const signed = (sign: string) =>
    values.filter((value) => value.startsWith(sign)).map((value) => value.slice(1).trim());
  if (!values.every((value) => /^[+-]/.test(value))) return values;

  return [...new Set([...now, ...signed('+')])].filter((item) => !signed('-').includes(String(item)));
}
