// Why a card came first, in words that a person understands. Learnt examples are other people's words, and are never shown.

import { fold } from '../memory/terms.ts';
import type { Phrase } from '../outbox/wording.ts';
import { COMMON_WORDS, type Features, featuresOf, runsOf, stem } from './model/features.ts';
import type { Routable } from './router.ts';

const LIKE_ENOUGH = 0.3;
const MOST_WORDS = 3;

let segmenter: Intl.Segmenter | undefined;

export function reasonFor(
  text: string,
  card: Routable,
  trigger: string | undefined,
  likenessTo: (other: Features) => number,
): Phrase {
  if (trigger) return (w) => w.reason.trigger(trigger);

  const [nearest] = card.examples
    .map((example) => ({ example, likeness: likenessTo(featuresOf(example)) }))
    .sort((a, b) => b.likeness - a.likeness);
  if (nearest && nearest.likeness >= LIKE_ENOUGH) return (w) => w.reason.example(nearest.example);

  const words = sharedWords(
    text,
    fold([card.id, card.description, ...(card.can ?? []), ...card.examples].join('\n')),
  );
  return (w) => (words.length > 0 ? w.reason.words(words) : w.reason.alike);
}

/** The longest words of the message that the card has too. */
function sharedWords(text: string, card: string): string[] {
  const stems = new Set(runsOf(card).map(stem));
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
  const words = [...segmenter.segment(text.slice(0, 500))].map(({ segment }) => segment);

  const isShared = (word: string) =>
    /\p{sc=Han}/u.test(word) ? card.includes(word) : word.length > 2 && stems.has(stem(word));
  return [...new Set(words)]
    .filter((word) => word.length > 1 && !COMMON_WORDS.has(word) && isShared(word))
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_WORDS);
}
