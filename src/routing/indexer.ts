// Keeps an index in step with the roster and with what has been learnt. While a new one is built, the old one
// serves, and what it lacks is matched directly.

import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Logger } from 'pino';
import { productPath } from '../config/product.ts';
import type { Card } from '../contracts/expert.ts';
import type { Embedder } from '../models/embedder.ts';
import type { Expert, Roster } from '../roster/roster.ts';
import type { Db } from '../store/schema.ts';
import { embeddingsOf } from './embeddings.ts';
import { type Built, loadIndex, saveIndex } from './index-file.ts';
import { learntExamples, learntStamp, MOST_FOR_AN_EXPERT } from './learnt.ts';
import { buildIndex, type Index, type Material } from './model/build.ts';
import { featuresOf } from './model/features.ts';
import { MOST_CARDS } from './model/postings.ts';
import { type Fresh, lessonOf, Router } from './router.ts';

interface Wanted {
  active: Expert[];
  stamp: string;
  learnt: Awaited<ReturnType<typeof learntExamples>>;
}

interface Routing {
  router: Router;
  fresh: Fresh[];
  unsure: Set<string>;
}

/** So few texts are built in less time than a thread takes to start. */
const MOST_TEXTS_INLINE = 200;
const MOST_FRESH = 200;
/** A message waits this long for a build. Then it is routed with what there is. */
const PATIENCE_MS = 1000;
/** After a build, this many times as long passes before the next. */
const REST = 4;
const EMBED_AGAIN_MS = 60_000;

export class Indexer {
  private built?: Built;
  private loading?: Promise<void>;
  private wanted?: Wanted;
  private routing?: Routing & { built: Built | undefined; wanted: Wanted };
  private building?: { done: Promise<void>; patience: Promise<void> };
  private isStale = false;
  private saving = Promise.resolve();
  private restsUntil = 0;
  private readonly closing = new AbortController();

  constructor(
    private readonly db: Db,
    private readonly roster: Roster,
    private readonly file: string,
    readonly embedder: Embedder | undefined,
    private readonly log: Logger,
  ) {}

  /** Waits a second at most for a build, or if `patient`, until the index is up to date. */
  async current(patient = false): Promise<Routing> {
    // The saved one is waited for in full, or a slow start would send its first messages to a model.
    this.loading ??= loadIndex(this.file).then((saved) => {
      this.built = saved;
    });
    await this.loading;

    const wanted = await this.look();
    const isBehind =
      !this.built || this.routing?.wanted !== wanted || this.routing.built !== this.built || this.isStale;
    const rests = Date.now() < this.restsUntil && !patient && this.routing?.wanted.active === wanted.active;

    if (isBehind && !this.building && !rests) {
      const done = this.catchUp(wanted).finally(() => {
        this.building = undefined;
      });
      this.building = { done, patience: Promise.race([done, sleep(PATIENCE_MS, undefined, { ref: false })]) };
    }

    // A new example is matched directly, so only a change of roster is worth waiting for.
    if (patient) await this.settled();
    else if (!this.built || this.routing?.wanted.active !== wanted.active) await this.building?.patience;

    if (this.routing?.wanted !== wanted || this.routing.built !== this.built) {
      this.routing = { ...routingOf(this.built, wanted), built: this.built, wanted };
      this.isStale = !this.built || !this.fits(this.built, wanted);
    }
    return this.routing;
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.settled();
  }

  private async settled(): Promise<void> {
    await this.building?.done;
    await this.saving;
  }

  /** In order, and without holding up the next build. */
  private save(built: Built): void {
    this.saving = this.saving
      .then(() => saveIndex(this.file, built))
      .catch((err) => this.log.warn({ err }, 'the routing index could not be saved'));
  }

  private async look(): Promise<Wanted> {
    const { active } = this.roster;
    const stamp = await learntStamp(this.db);

    if (this.wanted?.active !== active || this.wanted.stamp !== stamp) {
      const all = await learntExamples(this.db);
      this.wanted = {
        active,
        stamp,
        learnt: all.filter(({ expert }) => this.roster.get(expert)?.state === 'active'),
      };
    }
    return this.wanted;
  }

  private fits({ prints, learnt, embedder }: Built, wanted: Wanted): boolean {
    const sameCards =
      prints.size === wanted.active.length &&
      wanted.active.every(({ card }) => prints.get(card.id) === printOf(card));
    const sameExamples =
      learnt.size === wanted.learnt.length && wanted.learnt.every(({ id }) => learnt.has(id));
    return sameCards && sameExamples && embedder === this.embedder?.model;
  }

  /** It never rejects: routing goes on with the old index, or with the model alone. */
  private async catchUp(wanted: Wanted): Promise<void> {
    const { signal } = this.closing;
    const began = Date.now();

    try {
      if (this.built && this.fits(this.built, wanted)) return;

      const cards = wanted.active.slice(0, MOST_CARDS).map(({ card }) => card);
      const embeddings = this.embedder && (await embeddingsOf(this.db, this.embedder, cards, signal));

      if (this.built && !embeddings && this.fits({ ...this.built, embedder: this.embedder?.model }, wanted)) {
        this.restsUntil = Date.now() + EMBED_AGAIN_MS;
        return;
      }

      this.built = {
        index: await build({ lessons: lessonsOf(cards, wanted.learnt), embeddings }, signal),
        prints: new Map(wanted.active.map(({ card }) => [card.id, printOf(card)])),
        learnt: new Map(wanted.learnt.map(({ id, expert }) => [id, expert])),
        embedder: embeddings && this.embedder?.model,
      };
      this.restsUntil =
        Date.now() + (this.embedder && !embeddings ? EMBED_AGAIN_MS : REST * (Date.now() - began));
      this.save(this.built);
    } catch (err) {
      this.restsUntil = Date.now() + EMBED_AGAIN_MS;
      if (!signal.aborted) this.log.error({ err }, 'the routing index could not be built');
    }
  }
}

function routingOf(built: Built | undefined, { active, learnt }: Wanted): Routing {
  const cards = active.map(({ card }) => card);
  const unindexed = cards.filter((card) => built?.prints.get(card.id) !== printOf(card)).slice(0, MOST_FRESH);

  const texts = [
    ...learnt
      .filter(({ id }) => !built?.learnt.has(id))
      .map(({ expert, text }) => ({ id: expert, text }))
      .reverse(),
    ...unindexed.flatMap(({ id, triggers, examples, description }) =>
      [...triggers, description, ...examples].map((text) => ({ id, text })),
    ),
  ];
  return {
    router: new Router(cards, built?.index ?? buildIndex({ lessons: [] })),
    unsure: forgetting(built, learnt),
    fresh: texts.slice(0, MOST_FRESH).map(({ id, text }) => ({ id, features: featuresOf(text) })),
  };
}

/** The experts that have had an example taken back. One that has only dropped its oldest is not among them. */
function forgetting(built: Built | undefined, learnt: Wanted['learnt']): Set<string> {
  const ids = new Set(learnt.map(({ id }) => id));
  const experts = new Set([...(built?.learnt ?? [])].flatMap(([id, expert]) => (ids.has(id) ? [] : expert)));

  return new Set(
    [...experts].filter((id) => learnt.filter(({ expert }) => expert === id).length < MOST_FOR_AN_EXPERT),
  );
}

function lessonsOf(cards: Card[], learnt: Wanted['learnt']): Material['lessons'] {
  const lessons = new Map(
    cards.map((card) => [card.id, lessonOf({ ...card, examples: [...card.examples] })]),
  );
  for (const { expert, text } of learnt) lessons.get(expert)?.examples.push(text);
  return [...lessons.values()];
}

async function build(material: Material, signal: AbortSignal): Promise<Index> {
  const texts = material.lessons.reduce((count, { examples }) => count + examples.length + 1, 0);
  if (texts <= MOST_TEXTS_INLINE) return buildIndex(material);

  // Always the build, since Node cannot run the source.
  const thread = new Worker(productPath('dist/src/routing/model/thread.js'), {
    workerData: material,
    execArgv: [],
  });
  try {
    const [index] = await once(thread, 'message', { signal });
    return index;
  } finally {
    await thread.terminate();
  }
}

const prints = new WeakMap<Card, string>();

function printOf(card: Card): string {
  const print =
    prints.get(card) ??
    createHash('sha1')
      .update(JSON.stringify(lessonOf(card)))
      .digest('base64');
  prints.set(card, print);
  return print;
}
