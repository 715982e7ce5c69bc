// The local stage of routing: no model, and no route unless the evidence is plain.

import { fold } from '../memory/terms.ts';
import type { Phrase } from '../outbox/wording.ts';
import { isDoubtful } from './doubt.ts';
import { LexicalIndex } from './lexical.ts';
import { containsPhrase } from './phrase.ts';

/** The part of a card that routing reads. */
export interface Routable {
  id: string;
  description: string;
  examples: string[];
  can?: string[];
  triggers?: string[];
}

export interface Candidate {
  id: string;
  score: number;
}

export interface Route {
  /** Best first. */
  candidates: Candidate[];
  /** The first candidate can be trusted without asking a model. */
  confident: boolean;
  /** The evidence for the first candidate. */
  reason: Phrase;
}

export const SHORTLIST = 20;

const TRIGGER_BONUS = 0.3;
const SURE_SCORE = 0.45;
const SURE_MARGIN = 0.18;

export class Router {
  private readonly index: LexicalIndex;

  constructor(private readonly cards: Routable[]) {
    this.index = new LexicalIndex(
      cards.map(({ id, description, examples, can = [], triggers = [] }) =>
        [...examples, description, ...can, ...triggers, id].filter(Boolean),
      ),
    );
  }

  route(message: string, allowed: (id: string) => boolean = () => true): Route {
    const text = fold(message).trim();

    const ranked = this.index
      .search(text, SHORTLIST * 2)
      .flatMap(({ card, score, nearest }) => {
        const found = this.cards[card];
        if (!found || !allowed(found.id)) return [];

        const { id, triggers = [], examples } = found;
        const trigger = triggers.find((phrase) => containsPhrase(text, phrase));
        const example = examples.includes(nearest) ? nearest : undefined;
        return [{ id, score: Math.min(score + (trigger ? TRIGGER_BONUS : 0), 1), trigger, example }];
      })
      .sort((a, b) => b.score - a.score)
      .slice(0, SHORTLIST);

    const candidates = ranked.map(({ id, score }) => ({ id, score: Number(score.toFixed(3)) }));
    const [first, second] = ranked;
    if (!first) return { candidates, confident: false, reason: (w) => w.reason.none };

    const { score, trigger, example } = first;
    const plain = trigger ? !ranked.slice(1).some((other) => other.trigger) : score >= SURE_SCORE;
    const clear = score - (second?.score ?? 0) >= SURE_MARGIN;

    return {
      candidates,
      confident: plain && clear && !isDoubtful(text, fold(example ?? '')),
      reason: (w) =>
        trigger ? w.reason.trigger(trigger) : example ? w.reason.example(example) : w.reason.description,
    };
  }
}
