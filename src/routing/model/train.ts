// One linear score for each card: a support vector machine against the other cards, plus the centre of its own texts.
// The work is bounded. In a large roster, a card is trained against its nearest rivals and a sample of the rest.

import type { Corpus, Text } from './corpus.ts';
import { best, type Postings, postingsOf, type Row, type Scored, scoresOf } from './postings.ts';
import { Sum } from './sum.ts';

/** Over all cards: how many texts they are trained against, and how many weights they keep. */
const BUDGET = { texts: 1_200_000, weights: 3_000_000 };
/** The rest of a card's weights are too small to change a decision, and would only slow it. */
const MOST_WEIGHTS = 4000;
const FEWEST_OTHERS = 200;
const SAMPLED_SHARE = 0.4;

const MOST_RIVALS = 12;
const RIVAL_FEATURES = 120;

const PASSES = 5;
/** What a mistake costs on a card's own text, and on another's. */
const COST = { own: 2.8, other: 0.7 };
const BIAS = { start: -0.5, step: 0.12 };
const CENTRE_WEIGHT = 1.5;
/** A description that lists many subjects is worth more than one example. */
const DESCRIPTION = { features: 100, mostWeight: 4.5 };

/** Each card's most similar others, with their cosines. */
export function rivalsOf(texts: Text[][], features: number): Scored[][] {
  const sum = new Sum(features);

  const centres = texts.map((own): Row => {
    for (const text of own) sum.add(text, 1);
    return { ...sum.take(RIVAL_FEATURES, 1 / (sum.length || 1)), offset: 0 };
  });
  const postings = postingsOf(centres, features);

  return centres.map(({ ids, weights }, card) =>
    best(scoresOf(postings, { ids: [...ids], values: [...weights] }), MOST_RIVALS, (other) => other !== card),
  );
}

/** A card with no texts gets no score. */
export function train({ texts, nobodys, vocabulary }: Corpus, rivals: Scored[][]): Postings {
  const features = vocabulary.rarity.length;
  const sum = new Sum(features);
  const random = seeded();
  const all = texts.flatMap((own, card) => own.map((text) => ({ text, card })));
  const mostTexts = Math.max(FEWEST_OTHERS, BUDGET.texts / texts.length);
  const mostWeights = Math.min(MOST_WEIGHTS, Math.floor(BUDGET.weights / texts.length));

  /** The texts that a card is trained against. */
  function othersOf(card: number): Text[] {
    if (all.length <= mostTexts) return all.flatMap((one) => (one.card === card ? [] : [one.text]));

    const near = (rivals[card] ?? []).flatMap((rival) => texts[rival.card] ?? []);
    const others = shuffled(near, random).slice(0, mostTexts * (1 - SAMPLED_SHARE));

    for (let tries = others.length; tries < mostTexts; tries++) {
      const one = all[Math.floor(random() * all.length)];
      if (one && one.card !== card) others.push(one.text);
    }
    return others;
  }

  const rows = texts.map((own, card): Row => {
    const [description] = own;
    if (!description) return { ...sum.take(0), offset: Number.NEGATIVE_INFINITY };

    for (const text of own) sum.add(text, 1);
    const length = sum.length || 1;
    sum.clear();

    // A machine with few examples is noise, so the centre stands in for it.
    const trust = (own.length - 1) / (own.length + 1);
    const bias = trust > 0 ? separate(own, [...othersOf(card), ...nobodys], sum, random) : 0;
    const scale = trust || 1;

    for (const text of own) sum.add(text, (CENTRE_WEIGHT * (2 - trust)) / length / scale);
    sum.add(
      description,
      (trust * Math.min(description.length / DESCRIPTION.features, DESCRIPTION.mostWeight)) / scale,
    );
    return { ...sum.take(mostWeights, scale), offset: trust * (bias + 1) };
  });
  return postingsOf(rows, features);
}

/** Dual coordinate descent on the squared hinge loss. Leaves the weights in `sum`, and returns the bias. */
function separate(own: Text[], others: Text[], sum: Sum, random: () => number): number {
  const sample = (sign: number, cost: number) => (text: Text) => ({
    text,
    sign,
    slack: 0.5 / cost,
    force: 0,
  });
  const all = shuffled([...own.map(sample(1, COST.own)), ...others.map(sample(-1, COST.other))], random);

  let bias = BIAS.start;
  let near = all;

  for (let pass = 0; pass < PASSES; pass++) {
    // Most texts are far from the boundary, and are looked at again only now and then.
    near = (pass % 3 === 0 ? all : near).filter((one) => {
      const gradient = one.sign * (sum.dot(one.text) + bias) - 1 + one.slack * one.force;
      const force = Math.max(0, one.force - gradient / (1 + BIAS.step + one.slack));
      const change = one.sign * (force - one.force);

      if (change !== 0) sum.add(one.text, change);
      bias += change * BIAS.step;
      one.force = force;
      return force > 0 || gradient < 0.1;
    });
  }
  return bias;
}

/** The same roster always gives the same index. */
function seeded(): () => number {
  let state = 1;

  return () => {
    state = (state * 16_807) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

function shuffled<Item>(items: Item[], random: () => number): Item[] {
  const mixed: Item[] = [];

  for (const item of items) {
    const place = Math.floor(random() * (mixed.length + 1));
    mixed.push(mixed[place] ?? item);
    mixed[place] = item;
  }
  return mixed;
}
