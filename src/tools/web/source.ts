// What every search source has in common.

import type { z } from 'zod';
import { oneLine, tryJson } from '../../contracts/text.ts';
import { errorIn } from '../dressed-error.ts';
import { bytesOf, USER_AGENT } from './http.ts';

export interface Hit {
  title: string;
  url: string;
  snippet: string;
}

export interface Source {
  name: string;
  search(query: string, count: number, signal: AbortSignal): Promise<Hit[]>;
}

interface Question {
  endpoint: string;
  parameters: Record<string, string | number>;
  /** Headers that hold a key. */
  secret?: Record<string, string>;
  /** What a status means with this service. */
  hints?: Record<number, string>;
  signal: AbortSignal;
}

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ' };
const INLINE_TAG = /<\/?(jats:)?(b|i|em|strong|span|sub|sup|italic|bold|scp)\b[^<>]*>/gi;
const BLOCK_TAG = /<\/?(p|br|(jats|mml):[\w-]+)\b[^<>]*>/gi;

/** The endpoints come from the configuration and never from a model, so they need no guard. */
export async function ask(
  { endpoint, parameters, secret, hints, signal }: Question,
  accept: string,
): Promise<string> {
  const url = new URL(endpoint);
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, String(value));

  const { ok, status, body } = await fetch(url, {
    headers: { 'user-agent': USER_AGENT, accept, ...secret },
    // A redirect would carry the key to another host.
    redirect: secret ? 'error' : 'follow',
    signal,
  });

  const text = (await bytesOf(body, 4)).toString();
  if (ok) return text;

  const said = hints?.[status] ?? (text.trimStart().startsWith('<') ? '' : oneLine(text, 300));
  throw new Error(said ? `HTTP ${status}: ${said}` : `HTTP ${status}`);
}

export async function askJson<Answer>(question: Question, schema: z.ZodType<Answer>): Promise<Answer> {
  const text = await ask(question, 'application/json');
  const parsed = schema.safeParse(tryJson(text));

  if (!parsed.success) throw unexpected(text);
  return parsed.data;
}

export function unexpected(answer: string): Error {
  return new Error(errorIn(answer) ?? 'its answer is not a list of results');
}

/** Drops the markup with which services highlight a match, and leaves `Vec<T>` alone. */
export function plain(markup: string): string {
  return markup
    .replace(INLINE_TAG, '')
    .replace(BLOCK_TAG, ' ')
    .replace(/&(#?\w+);/g, (entity, name: string) => characterOf(name) ?? entity);
}

function characterOf(entity: string): string | undefined {
  if (!entity.startsWith('#')) return Object.hasOwn(ENTITIES, entity) ? ENTITIES[entity] : undefined;

  const code = Number(entity.replace('#', '0'));
  return Number.isInteger(code) && code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
}
