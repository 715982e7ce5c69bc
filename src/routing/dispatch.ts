// Every way to find an expert that costs no model call, in the order in which they apply.

import type { Step } from '../contracts/executor.ts';
import { GENERALIST } from '../contracts/expert.ts';
import type { Phrase } from '../outbox/wording.ts';
import { type Expert, mayUse, type Roster } from '../roster/roster.ts';
import type { RoutedBy } from '../store/schema.ts';
import { mentionedIn, namedIn } from './naming.ts';
import { type Candidate, Router, SHORTLIST } from './router.ts';
import { type Shortcut, shortcutsOf } from './shortcuts.ts';

export interface Choice {
  expert: Expert;
  by: RoutedBy;
  reason: Phrase;
  /** The tool call, where it is a shortcut. */
  step?: Step;
}

export interface Dispatch {
  /** Present when there is no need to ask a model. */
  choice?: Choice;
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

  /** Refuses a message that names an expert which this person cannot use now. */
  dispatch(message: string, author: string): Dispatch {
    const { router, shortcuts } = this.current();
    const usable = (id: string | undefined) => {
      const expert = this.roster.get(id ?? null);
      return expert?.state === 'active' && mayUse(expert, author) ? [expert] : [];
    };

    const { candidates, confident, reason } = router.route(message, (id) => usable(id).length > 0);
    const cards = this.roster.all.map(({ card }) => card);
    const mentioned = mentionedIn(message, cards).map(({ card }) => card.id);

    // The rest of a small roster fills the list, since nothing lexical crosses languages.
    const others = [GENERALIST, ...candidates.map(({ id }) => id), ...this.roster.active.map(({ card }) => card.id)];
    const ids = new Set(this.delegation === 'auto' ? [...mentioned, ...others] : mentioned);
    const found = { candidates, reason, shortlist: [...ids].flatMap(usable).slice(0, SHORTLIST) };

    const named = namedIn(message, cards);
    if (named) {
      const expert = this.roster.usable(named.id, author);
      return { ...found, choice: { expert, by: 'name', reason: (w) => w.reason.named } };
    }

    for (const shortcut of shortcuts) {
      const step = shortcut.match(message);
      const [expert] = step ? usable(shortcut.expert) : [];
      if (expert) return { ...found, choice: { expert, by: 'shortcut', reason: (w) => w.reason.shortcut, step } };
    }

    // The generalist is for what fits no one else, which only a model can tell.
    const [expert] = confident && this.delegation === 'auto' ? usable(candidates[0]?.id) : [];
    return expert && expert.card.id !== GENERALIST ? { ...found, choice: { expert, by: 'router', reason } } : found;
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
