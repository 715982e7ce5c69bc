// Finds an expert that the user names in plain words.

import type { Card } from '../contracts/expert.ts';
import { fold } from '../memory/terms.ts';
import { namesOf } from '../roster/roster.ts';
import { containsPhrase, patternOf } from './phrase.ts';

const ROLE = '(?:expert|agent|专家)';

/** The ways to hand work to NAME. A bare "blog" in a sentence is none of them. */
const FRAMES = [
  `^@NAME`,
  `^NAME\\s*${ROLE}?\\s*[:：]`,
  `\\b(?:ask|tell|use) (?:the )?NAME(?: ${ROLE})?(?: to\\b| for\\b| about\\b| what\\b| how\\b|\\s*[:,])`,
  `^(?:please )?(?:have|let) (?:the )?NAME `,
  `\\b(?:ask|have|let|get|tell|use|using|with|via|to) (?:the )?NAME ${ROLE}\\b`,
  `(?:^|[,。\\s]|请|帮我|麻烦)(?:让|请|叫|交给|派给|转给)\\s*[「“"@]?NAME`,
  `(?:用|找|问)\\s*(?:[「“"]NAME[」”"]|NAME\\s*${ROLE})`,
  `^(?:请|帮我)?使?用\\s*NAME\\s*(?:来|帮|给|做|写|查|看)`,
];

/** The cards whose id or title occurs in the message, longest name first. */
export function mentionedIn(message: string, cards: Card[]): { card: Card; name: string }[] {
  const text = fold(message);

  return cards
    .flatMap((card) => namesOf(card).map((name) => ({ card, name })))
    .filter(({ name }) => text.includes(name) && containsPhrase(text, name))
    .sort((a, b) => b.name.length - a.name.length);
}

export function namedIn(message: string, cards: Card[]): Card | undefined {
  const text = fold(message).trim();
  if (/\b(don['’]?t|do not) (ask|use|let|have)\b|(不要|别|不)(让|叫|用|交给)/.test(text)) return undefined;

  return mentionedIn(message, cards).find(({ name }) =>
    FRAMES.some((frame) => new RegExp(frame.replaceAll('NAME', () => patternOf(name))).test(text)),
  )?.card;
}
