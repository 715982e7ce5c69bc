// The roster in words, as Markdown.

import { EXPERT_STATES } from '../contracts/expert.ts';
import { oneLine } from '../contracts/text.ts';
import type { Words } from '../outbox/wording.ts';
import { requestsIn } from './admission.ts';
import type { Expert } from './roster.ts';

const MOST_LISTED = 15;

export function describeExpert({ card, state, findings, granted, next }: Expert, w: Words): string {
  const open = findings.filter(({ level }) => level !== 'review' || !granted);
  const sections = {
    can: inLanguage(card.can, w),
    cannot: inLanguage(card.cannot, w),
    examples: inLanguage(card.examples, w).slice(0, 3),
    permissions: requestsIn(card.permissions),
    findings: open.map(({ text }) => text[w.language]),
  };

  return [
    `**${card.title[w.language]}** (\`${card.id}\` ${card.version}, ${w.expertState[state]})`,
    card.description,
    ...(['can', 'cannot', 'examples', 'permissions', 'findings'] as const)
      .filter((name) => sections[name].length > 0)
      .map((name) => `${w.roster.heading[name]}\n- ${sections[name].join('\n- ')}`),
    ...(next ? [w.roster.updateWaiting(card.id)] : []),
  ].join('\n\n');
}

/** A count of each state, and the experts themselves while they are few enough to read. */
export function describeRoster(experts: Expert[], w: Words): string {
  const counts = EXPERT_STATES.flatMap((state) => {
    const count = experts.filter((expert) => expert.state === state).length;
    return count > 0 ? [w.roster.count(count, w.expertState[state])] : [];
  });
  const summary = w.roster.summary(experts.length, counts);

  if (experts.length > MOST_LISTED) return `${summary}\n\n${w.roster.tooMany}`;
  return `${summary}\n\n${listExperts(experts, w)}`.trim();
}

export function listExperts(experts: Expert[], w: Words): string {
  return experts
    .slice(0, MOST_LISTED)
    .map(({ card, state }) => {
      const [can = card.description] = inLanguage(card.can, w);
      const note = state === 'active' ? '' : ` [${w.expertState[state]}]`;
      return `- **${card.title[w.language]}** \`${card.id}\`${note}: ${oneLine(can, 90)}`;
    })
    .join('\n');
}

/** Those of a card's lines that the reader can read, or all of them if there are none. */
export function inLanguage(lines: string[], w: Words): string[] {
  const readable = lines.filter((line) => /\p{sc=Han}/u.test(line) === (w.language === 'zh'));
  return readable.length > 0 ? readable : lines;
}
