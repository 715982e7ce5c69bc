// The local stage of routing: no model, and no route unless the evidence is plain.

import { fold } from '../memory/terms.ts';
import type { Phrase } from '../outbox/wording.ts';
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

/** Messages that use an expert's words without asking for its work, or ask for more than one thing. */
const DOUBTFUL = [
  /\b(don['’]?t|do not|no need|never|not now|instead of|rather than)\b|不要|不想|不用|不需要|无需|不必|(?<![区分类特识级性告差个辨])别(?![人的处])/,
  /^(what(['’]s| is| are) (an?|the (difference|point|meaning)) |why |should i |how (do|can|should) (i|we|you) |how to )|怎么写|用什么|什么是|什么意思|为什么|有什么用|有什么区别/,
  /\b(and then|after that|and also)\b|然后|之后再|顺便/,
  /\b(poem|haiku|joke|song|story)\b|[首写]诗|笑话|故事|歌词/,
];

/** A message of these alone is about something else that was said or shown, however like an example it is. */
const EMPTY_WORDS =
  /^(?:\b(?:what|which|how|why|is|are|was|it|this|that|these|the|a|an|do|does|can|i|you|me|my|we|to|of|on|in|for|about|please|help|here|wrong)\b|[这那是什么个些一下的了吗呢吧我你帮请看怎样有没]|[^\p{L}\p{N}])*$/u;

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
    const doubtful = DOUBTFUL.some((pattern) => pattern.test(text) && !pattern.test(fold(example ?? '')));

    return {
      candidates,
      confident: plain && clear && !doubtful && !EMPTY_WORDS.test(text),
      reason: (w) =>
        trigger ? w.reason.trigger(trigger) : example ? w.reason.example(example) : w.reason.description,
    };
  }
}
