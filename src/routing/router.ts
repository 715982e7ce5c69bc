// The local stage of routing: no model, and no route unless the evidence is plain.

import type { Bilingual } from '../contracts/text.ts';
import { fold } from '../memory/terms.ts';
import type { Phrase } from '../outbox/wording.ts';
import { isDoubtful } from './doubt.ts';
import { reasonFor } from './evidence.ts';
import { buildIndex, type Index, leadOf, type Material, withMeaning } from './model/build.ts';
import { type Features, featuresOf } from './model/features.ts';
import { type Lead, passes } from './model/gate.ts';
import { nearness } from './model/meaning.ts';
import { best, type Scored, scoresOf } from './model/postings.ts';
import { likeness, vectorOf } from './model/vocabulary.ts';
import { containsPhrase } from './phrase.ts';

/** The part of a card that routing reads. */
export interface Routable {
  id: string;
  description: string;
  examples: string[];
  title?: Bilingual;
  can?: string[];
  triggers?: string[];
  topics?: string[];
}

export interface Candidate {
  id: string;
  /** From 0 to 1. */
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

/** An example that came after the index was built. */
export interface Fresh {
  id: string;
  features: Features;
}

interface Circumstances {
  allowed?(id: string): boolean;
  fresh?: Fresh[];
  /** Experts whose scores still rest on examples that have been taken back. */
  unsure?: Set<string>;
  embedding?: Int8Array;
}

interface Ranked {
  card: Routable;
  score: number;
  /** How many examples stand behind its score. */
  examples: number;
  trigger?: string;
  /** By a fresh example. */
  lifted?: boolean;
}

export const SHORTLIST = 20;

const TRIGGER = { bonus: 0.8, leastScore: 0.3, contested: 1 };
/** A card with fewer examples cannot be calibrated, so its lead must be as plain as this. */
const UNCALIBRATED = { examples: 3, score: 0.75, margin: 0.5 };
/** From this likeness up, a fresh example lifts its card. The very same words put it first by a wide margin. */
const FRESH = { likeness: 0.4, lead: 1.5 };
const SMALL_ROSTER = { cards: 10, topicScore: 0.3 };
const RIVAL_SHARE = 1;

export function lessonOf({
  id,
  title,
  description,
  can = [],
  triggers = [],
  examples,
}: Routable): Material['lessons'][number] {
  const titles = Object.values(title ?? {}).filter((name) => name !== id);
  return { id, description: [id, ...titles, description, ...can, ...triggers].join('\n'), examples };
}

export class Router {
  private readonly cards: Map<string, Routable>;

  /** An index that is out of date still serves, for those of its cards that are left. */
  constructor(
    cards: Routable[],
    readonly index: Index = buildIndex({ lessons: cards.map(lessonOf) }),
  ) {
    this.cards = new Map(cards.map((card) => [card.id, card]));
  }

  route(message: string, { allowed = () => true, fresh = [], unsure, embedding }: Circumstances = {}): Route {
    const { vocabulary, postings, meaning, gate } = this.index;
    const text = fold(message).trim();
    const features = featuresOf(text);
    const vector = vectorOf(vocabulary, features);

    const isOpen = (id: string) => this.cards.has(id) && allowed(id);
    const understood = embedding && meaning;
    const lexical = scoresOf(postings, vector);
    const scores = understood
      ? withMeaning(lexical, nearness(meaning.centres, embedding), meaning.weight)
      : lexical;

    const found = vector.ids.length > 0 || understood ? this.rank(text, scores, isOpen) : [];
    const ranked = this.lift(
      found,
      features,
      fresh.filter(({ id }) => isOpen(id)),
    );

    const candidates = ranked
      .slice(0, SHORTLIST)
      .map(({ card, score }) => ({ id: card.id, score: shown(score) }));
    const [first] = ranked;
    if (!first) return { candidates, confident: false, reason: (w) => w.reason.none };

    const lead = leadOf(ranked);
    const judge = understood ? meaning.gate : gate;
    const plain = judge && (first.examples < UNCALIBRATED.examples ? isPlain(lead) : passes(judge, lead));

    return {
      candidates,
      confident:
        plain === true &&
        !unsure?.has(first.card.id) &&
        this.isOnTopic(text, first, embedding) &&
        namesTopic(text, first) &&
        !isDoubtful(text, first.card.examples),
      reason: (w) => reasonFor(text, first.card, first.trigger, likeness(vocabulary, features))(w),
    };
  }

  /** In a small roster, a card can own "where is my" and the like, so the words with a meaning must count for it too. */
  private isOnTopic(text: string, { card, lifted }: Ranked, embedding?: Int8Array): boolean {
    const { ids, vocabulary, postings } = this.index;
    if (ids.length >= SMALL_ROSTER.cards || lifted || embedding) return true;

    const at = ids.indexOf(card.id);
    const scores = scoresOf(postings, vectorOf(vocabulary, featuresOf(text, 'description')));
    return (scores[at] ?? 0) - (postings.offsets[at] ?? 0) >= SMALL_ROSTER.topicScore;
  }

  private rank(text: string, scores: Float32Array, isOpen: (id: string) => boolean): Ranked[] {
    const { ids, examples } = this.index;
    const isAllowed = (card: number) => isOpen(ids[card] ?? '');
    this.drawInRivals(scores, best(scores, 3, isAllowed));

    const top = best(scores, SHORTLIST, isAllowed);
    const isContested = (top[1]?.score ?? 0) >= TRIGGER.contested;

    return top
      .map(({ card: at, score }) => {
        const card = this.cards.get(ids[at] ?? '');
        if (!card) return undefined;

        // A keyword alone is not enough: the rest of the message must not be about something else.
        const trigger =
          score >= TRIGGER.leastScore && !isContested
            ? card.triggers?.find((phrase) => containsPhrase(text, phrase))
            : undefined;
        return { card, score: score + (trigger ? TRIGGER.bonus : 0), examples: examples[at] ?? 0, trigger };
      })
      .filter((entry) => entry !== undefined)
      .sort((a, b) => b.score - a.score);
  }

  /** A card that resembles the leaders may be meant though it shares no word. It moves up the list, and never past them. */
  private drawInRivals(scores: Float32Array, leaders: Scored[]): void {
    const ceiling = (leaders.at(-1)?.score ?? 0) - 1e-4;

    for (const leader of leaders) {
      for (const { card, score: cosine } of this.index.rivals[leader.card] ?? []) {
        const own = scores[card] ?? 0;
        if (own < ceiling)
          scores[card] = Math.min(ceiling, own + RIVAL_SHARE * cosine * Math.max(leader.score, 0));
      }
    }
  }

  private lift(ranked: Ranked[], features: Features, fresh: Fresh[]): Ranked[] {
    if (fresh.length === 0) return ranked;

    const likenessTo = likeness(this.index.vocabulary, features);
    const summit = Math.max(ranked[0]?.score ?? 0, 1) + FRESH.lead;
    const lifted = new Map(ranked.map((entry) => [entry.card.id, entry]));

    for (const { id, features: other } of fresh) {
      const card = this.cards.get(id);
      const near = (likenessTo(other) - FRESH.likeness) / (1 - FRESH.likeness);
      if (!card || near <= 0) continue;

      const before = ranked.find((entry) => entry.card === card) ?? { card, score: 0, examples: 0 };
      const score = before.score + near * (summit - before.score);
      if (score > (lifted.get(id)?.score ?? 0)) lifted.set(id, { ...before, score, lifted: true });
    }
    return [...lifted.values()].sort((a, b) => b.score - a.score);
  }
}

/** A card with topics is narrower than its words: "a sales report" is much like "a server report". */
function namesTopic(text: string, { card: { topics = [] }, trigger, lifted }: Ranked): boolean {
  return (
    topics.length === 0 || Boolean(trigger ?? lifted) || topics.some((topic) => containsPhrase(text, topic))
  );
}

function isPlain({ score, margin }: Lead): boolean {
  return score >= UNCALIBRATED.score && margin >= UNCALIBRATED.margin;
}

function shown(score: number): number {
  return Math.round(1000 * Math.tanh(Math.max(score, 0) / 2)) / 1000;
}
