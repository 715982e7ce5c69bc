// Finds an expert that the user names in plain words.

import type { Card } from '../contracts/expert.ts';
import { fold } from '../memory/terms.ts';
import { namesOf } from '../roster/roster.ts';
import { containsPhrase, patternOf } from './phrase.ts';

interface Naming {
  name: string;
  /** What is asked of the expert. */
  rest: string;
}

interface Mention {
  card: Card;
  name: string;
}

const ROLE = '(?:expert|agent|专家)';
const PLEASE = '^(?:(?:please|can you|could you|请|帮我|麻烦),?\\s*)*';
const DO = '(?:[来帮给把去做写查看记找改生整分检处再先,:」”"]|\\s|$)';

/** The ways to hand work to NAME. Without the word "expert", only an order at the start of the message counts. */
const FRAMES = [
  '^@NAME',
  `^NAME\\s*${ROLE}?\\s*:`,
  `(?<!(?:n['’]?t|not|never) )\\b(?:ask|have|let|get|tell|use|using|with|via|to) (?:the )?NAME ${ROLE}\\b`,
  `${PLEASE}(?:ask|tell) (?:the )?NAME(?: (?:to|for|about|what|how|if|whether)\\b|\\s*[:,])`,
  `${PLEASE}use (?:the )?NAME(?: to\\b|\\s*[:,])`,
  `${PLEASE}have (?:the )?NAME (?:write|draft|check|look|find|save|make|do|run|review|fix|take|handle)\\b`,
  `(?:${PLEASE}|[,。\\s])(?:让|请|叫|交给|派给|转给|使?用)\\s*[「“"@]?NAME\\s*${ROLE}?${DO}`,
  `(?<![不别要])(?:用|找|问)\\s*(?:[「“"]NAME[」”"]|NAME\\s*${ROLE})`,
];

/** What stands between a name and the request. */
const LINK = `[」”"]?\\s*(?:${ROLE}(?![a-z]))?[\\s:：,，]*(?:to\\s+)?`;

/** Every message is searched for every name, so a roster's are listed once. */
const listed = new WeakMap<Card[], Mention[]>();

/** The cards whose id or title occurs in the message, longest name first. */
export function mentionedIn(message: string, cards: Card[]): Mention[] {
  const text = fold(message);
  const all = listed.get(cards) ?? cards.flatMap((card) => namesOf(card).map((name) => ({ card, name })));
  listed.set(cards, all);

  return all
    .filter(({ name }) => text.includes(name) && containsPhrase(text, name))
    .sort((a, b) => b.name.length - a.name.length);
}

export function namedIn(message: string, cards: Card[]): Naming | undefined {
  const text = fold(message).trim();

  const found = mentionedIn(message, cards).find(({ name }) =>
    FRAMES.some((frame) => new RegExp(frame.replaceAll('NAME', () => patternOf(name))).test(text)),
  );
  return found && { name: found.card.id, rest: after('.*?', found.name, message) ?? message };
}

/** Splits "the blog writer to fix this". If it begins with no expert's name, its first word is taken for one. */
export function leadingName(text: string, cards: Card[]): Naming {
  for (const { card, name } of mentionedIn(text, cards)) {
    const rest = after('(?:the\\s+)?[@「“"]?', name, text);
    if (rest !== undefined && !/^[-_]/.test(rest)) return { name: card.id, rest };
  }

  const [, name = '', rest = ''] = /^(?:the\s+)?@?([^\s:：]*)[\s:：]*(.*)$/is.exec(text) ?? [];
  return { name, rest };
}

function after(before: string, name: string, text: string): string | undefined {
  return new RegExp(`^${before}${patternOf(name)}${LINK}(.*)$`, 'is').exec(text)?.[1];
}
