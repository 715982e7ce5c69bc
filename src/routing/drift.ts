import type { Card } from '../contracts/expert.ts';
import { Router } from './router.ts';

/** Those of the serving card's examples that find it now, and would not find the next one. */
export function strays(rivals: Card[], serving: Card, next: Card): string[] {
  const others = rivals.filter(({ id }) => id !== serving.id);
  const found = (card: Card) => {
    const cards = [...others, card];
    const router = new Router(cards);
    return serving.examples.filter((example) => router.route(example).candidates[0]?.id === card.id);
  };

  const after = found(next);
  return found(serving).filter((example) => !after.includes(example));
}
