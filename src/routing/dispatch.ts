// Every way to find an expert that costs no model call, in the order in which they apply.

import type { Step } from '../contracts/executor.ts';
import { GENERALIST } from '../contracts/expert.ts';
import { type Phrase, Refusal } from '../outbox/wording.ts';
import { describeFindings } from '../roster/describe.ts';
import { type Expert, mayUse, type Roster } from '../roster/roster.ts';
import { standingFindings, type Version } from '../roster/version.ts';
import type { RoutedBy } from '../store/schema.ts';
import { mentionedIn, namedIn } from './naming.ts';
import { type Candidate, type Route, Router, SHORTLIST } from './router.ts';
import { type Shortcut, shortcutsOf } from './shortcuts.ts';

export interface Choice {
  expert: Version;
  by: RoutedBy;
  reason: Phrase;
  /** The tool call, where it is a shortcut. */
  step?: Step;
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

export class Dispatcher {
  private built?: { from: Expert[]; router: Router; shortcuts: Shortcut[] };

  constructor(
    private readonly roster: Roster,
    private readonly delegation: 'auto' | 'on-request',
  ) {}

  async dispatch(message: string, author: string): Promise<Dispatch> {
    const { candidates, confident, reason } = this.route(message, author);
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

    for (const shortcut of this.current().shortcuts) {
      const step = shortcut.match(message);
      const [expert] = step ? this.usable([shortcut.expert], author) : [];
      if (expert)
        return { ...found, choice: { expert, by: 'shortcut', reason: (w) => w.reason.shortcut, step } };
    }

    // The generalist is for what fits no one else, which only a model can tell.
    const best = auto && confident ? this.roster.get(candidates[0]?.id ?? null) : undefined;
    if (!best || best.card.id === GENERALIST) return found;
    return { ...found, choice: { expert: best, by: 'router', reason } };
  }

  /** The choice of an expert that the person has named. Its own shortcuts still apply to what they ask of it. */
  named(expert: Expert, request: string): Choice {
    const own = this.current().shortcuts.filter((shortcut) => shortcut.expert === expert.card.id);
    const step = own.map((shortcut) => shortcut.match(request)).find(Boolean);
    return { expert, by: 'name', reason: (w) => w.reason.named, step };
  }

  /** Those that these words find, best first. */
  async search(words: string, author: string): Promise<Expert[]> {
    const { candidates } = this.route(words, author);
    return this.usable(
      candidates.map(({ id }) => id),
      author,
    );
  }

  /** The experts that might take this request, likeliest first, whatever it names. */
  async shortlist(message: string, author: string): Promise<Expert[]> {
    const { candidates } = this.route(message, author);
    return this.fill([...candidates.slice(0, 2).map(({ id }) => id), GENERALIST], candidates, author);
  }

  private route(message: string, author: string): Route {
    return this.current().router.route(message, (id) => this.usable([id], author).length > 0);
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

  private current() {
    const from = this.roster.active;

    if (this.built?.from !== from) {
      const cards = from.map(({ card }) => card);
      this.built = { from, router: new Router(cards), shortcuts: shortcutsOf(cards) };
    }
    return this.built;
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
