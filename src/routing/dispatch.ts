// Every way to find an expert that costs no model call, in the order in which they apply.

import type { Step } from '../contracts/executor.ts';
import { GENERALIST } from '../contracts/expert.ts';
import { type Phrase, Refusal } from '../outbox/wording.ts';
import { describeFindings } from '../roster/describe.ts';
import { type Expert, mayUse, type Roster } from '../roster/roster.ts';
import { standingFindings, type Version } from '../roster/version.ts';
import type { RoutedBy } from '../store/schema.ts';
import type { Indexer } from './indexer.ts';
import { quantised } from './model/meaning.ts';
import { mentionedIn, namedIn } from './naming.ts';
import { type Candidate, type Route, SHORTLIST } from './router.ts';
import { type Shortcut, shortcutsOf } from './shortcuts.ts';

export interface Choice {
  expert: Version;
  by: RoutedBy;
  reason: Phrase;
  /** The tool call, where it is a shortcut. */
  shortcut?: Step;
  /** The request, without the name that it began with. */
  words?: string;
}

export interface Dispatch {
  /** Present when there is no need to ask a model. */
  choice?: Choice;
  /** Present when the message names an expert that this person cannot use now. */
  refusal?: Refusal;
  candidates: Candidate[];
  /** The evidence for the first candidate. */
  reason: Phrase;
  /** The experts that a model may choose from. */
  shortlist: Expert[];
}

const EMBEDDING_MS = 2000;

export class Dispatcher {
  private built?: { from: Expert[]; shortcuts: Shortcut[] };
  /** Set by a gateway, which must answer while a large index is still being built. */
  hurried = false;

  constructor(
    private readonly roster: Roster,
    private readonly indexer: Indexer,
    private readonly delegation: 'auto' | 'on-request',
  ) {}

  async dispatch(message: string, author: string): Promise<Dispatch> {
    const { candidates, confident, reason } = await this.route(message, author);
    const { cards } = this.roster;
    const mentioned = mentionedIn(message, cards).map(({ card }) => card.id);

    const auto = this.delegation === 'auto';
    const shortlist = auto
      ? this.fill([...mentioned, GENERALIST], candidates, author)
      : this.usable(mentioned, author);
    const found = { candidates, reason, shortlist };

    const named = namedIn(message, cards);
    try {
      if (named) return { ...found, choice: this.named(this.roster.usable(named.name, author), named.rest) };
    } catch (refusal) {
      if (refusal instanceof Refusal) return { ...found, refusal };
      throw refusal;
    }

    for (const offered of this.shortcuts()) {
      const shortcut = offered.match(message);
      const [expert] = shortcut ? this.usable([offered.expert], author) : [];
      if (expert)
        return { ...found, choice: { expert, by: 'shortcut', reason: (w) => w.reason.shortcut, shortcut } };
    }

    // The generalist is for what fits no one else, which only a model can tell.
    const best = auto && confident ? this.roster.get(candidates[0]?.id ?? null) : undefined;
    if (!best || best.card.id === GENERALIST) return found;
    return { ...found, choice: { expert: best, by: 'router', reason } };
  }

  /** The choice of an expert that the person has named. Its own shortcuts still apply to what they ask of it. */
  named(expert: Expert, request: string): Choice {
    const own = this.shortcuts().filter((shortcut) => shortcut.expert === expert.card.id);
    const shortcut = own.map((offered) => offered.match(request)).find(Boolean);
    return { expert, by: 'name', reason: (w) => w.reason.named, shortcut, words: request };
  }

  /** Those that these words find, best first. */
  async search(words: string, author: string): Promise<Expert[]> {
    const { candidates } = await this.route(words, author);
    return this.usable(
      candidates.filter(({ score }) => score > 0).map(({ id }) => id),
      author,
    );
  }

  /** The experts that might take this request, likeliest first, whatever it names. */
  async shortlist(message: string, author: string): Promise<Expert[]> {
    const { candidates } = await this.route(message, author);
    return this.fill([...candidates.slice(0, 2).map(({ id }) => id), GENERALIST], candidates, author);
  }

  /** Embeddings cost a request, so they are asked for only where the words alone do not decide. */
  private async route(message: string, author: string): Promise<Route> {
    const { router, fresh, unsure } = await this.indexer.current(!this.hurried);
    const allowed = (id: string) => {
      const expert = this.roster.get(id);
      return expert?.state === 'active' && mayUse(expert, author);
    };

    const byWords = router.route(message, { allowed, fresh, unsure });
    if (byWords.confident || !router.index.meaning?.weight || !message.trim()) return byWords;

    const owner = { scope: 'routing', author };
    const [vector] =
      (await this.indexer.embedder?.embed([message], owner, AbortSignal.timeout(EMBEDDING_MS))) ?? [];
    return vector ? router.route(message, { allowed, fresh, unsure, embedding: quantised(vector) }) : byWords;
  }

  /** The rest of a small roster comes after the candidates, since nothing lexical crosses languages. */
  private fill(first: string[], candidates: Candidate[], author: string): Expert[] {
    const rest = this.roster.active.slice(0, SHORTLIST).map(({ card }) => card.id);
    return this.usable([...first, ...candidates.map(({ id }) => id), ...rest], author);
  }

  private usable(ids: string[], author: string): Expert[] {
    return [...new Set(ids)]
      .flatMap((id) => this.roster.get(id) ?? [])
      .filter((expert) => expert.state === 'active' && mayUse(expert, author))
      .slice(0, SHORTLIST);
  }

  private shortcuts(): Shortcut[] {
    const from = this.roster.active;
    if (this.built?.from !== from)
      this.built = { from, shortcuts: shortcutsOf(from.map(({ card }) => card)) };
    return this.built.shortcuts;
  }
}

/** An admin's choice of an expert's newest version, in any state. What admission stopped is not run even so. */
export async function trialOf(roster: Roster, name: string): Promise<Choice> {
  const expert = await roster.newest(roster.named(name));
  const stopping = standingFindings(expert, 'quarantine');

  if (stopping.length > 0)
    throw new Refusal((w) => w.roster.cannotPass(expert.card.id, describeFindings(expert, stopping, w)));
  return { expert, by: 'trial', reason: (w) => w.reason.trial };
}
