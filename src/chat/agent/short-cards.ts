// Experts as the main agent's model reads them: within a budget of tokens, whatever their authors wrote.

import type { Card } from '../../contracts/expert.ts';
import { type Language, oneLine } from '../../contracts/text.ts';
import { clipTokens, tokensIn } from '../../models/tokens.ts';
import { evenShare } from '../material.ts';

/** In tokens. */
const ALL_CARDS = 960;
const ONE_CARD = 80;
const TITLE = 10;
const ALL_DOMAINS = 70;
const ONE_DOMAIN = 8;

const LONGEST_READ = 400;

/** An id is never cut. What the short cards leave of their share goes to the long ones. */
export function shortCards(cards: Card[], language: Language): string {
  const lines = cards.map((card) => ({ label: `- ${card.id}: `, about: about(card, language) }));
  const room = ALL_CARDS - tokensIn(lines.map(({ label }) => label).join(''));
  const wanted = lines.map((line) => tokensIn(line.about));
  const share = Math.min(evenShare(wanted, room), ONE_CARD);

  return lines.map((line) => line.label + clipTokens(line.about, share)).join('\n');
}

/** The first of the domains, for as far as the budget goes. */
export function domainIndex(domains: string[]): string {
  const names = domains.map((domain) => clipTokens(inert(domain), ONE_DOMAIN));
  return clipTokens(names.filter(Boolean).join(', '), ALL_DOMAINS);
}

/** What matters least comes last, where it is the first to be cut. */
function about({ id, title, description, cannot: [limit] }: Card, language: Language): string {
  const name = title[language];
  const saysMore = name.toLowerCase().replaceAll(' ', '-') !== id;

  return [
    saysMore && `(${clipTokens(inert(name), TITLE)})`,
    inert(description),
    limit && `Cannot: ${inert(limit)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** One line, with nothing invisible and none of the marks that make a heading, a record or a tag in the prompt. */
function inert(text: string): string {
  const plain = oneLine(text, LONGEST_READ).replace(/[\p{C}[\]<>`*|]|(?<![A-Z])#/gu, ' ');
  return oneLine(plain, LONGEST_READ);
}
