import type { Words } from '../../outbox/wording.ts';
import { inLanguage } from '../../roster/describe.ts';
import type { Expert } from '../../roster/roster.ts';

const MOST_EXAMPLES = 6;

/** What works with no model, as things to say. It is read from the cards, so it is true of this gateway. */
export function whatWorks(experts: Expert[], works: (expert: Expert) => boolean, w: Words): string {
  const tasks = experts
    .filter(works)
    .map(({ card }) => ({ card, samples: inLanguage(card.examples, w).slice(0, 1) }));

  const shortcuts = experts.map(({ card }) => ({
    card,
    samples: card.shortcuts.flatMap(({ match }) => inLanguage(match, w)[0]?.replace(/\{\w+\}/g, '…') ?? []),
  }));

  const lines = [...tasks, ...shortcuts]
    .filter(({ samples }) => samples.length > 0)
    .slice(0, MOST_EXAMPLES)
    .map(({ card, samples }) => `- ${w.chat.sample(card.title[w.language], samples.slice(0, 3))}`);

  return [w.chat.worksNow, [...lines, `- ${w.chat.seeHelp}`].join('\n'), w.model.forTheRest].join('\n\n');
}
