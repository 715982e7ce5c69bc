// The roster beyond a shortlist, as far as one person may use it.

import { GENERALIST } from '../../contracts/expert.ts';
import { fold } from '../../memory/terms.ts';
import { type Expert, mayUse, type Roster } from '../../roster/roster.ts';
import type { Dispatcher } from '../../routing/dispatch.ts';

const MOST_CARDS = 20;
/** The other places stay with the best of the list before, in case the search was a poor one. */
const MOST_FOUND = 15;
const MOST_DOMAINS = 60;

type Tally = [domain: string, experts: number][];

export class Directory {
  /** For each state of the roster, by person. */
  private readonly tallies = new WeakMap<Expert[], Map<string, Tally>>();

  constructor(
    private readonly roster: Pick<Roster, 'active'>,
    private readonly dispatcher: Pick<Dispatcher, 'search'>,
  ) {}

  /** The domains that have experts who are not listed, largest first. Empty if everyone is listed. */
  domainsBeyond(listed: Expert[], author: string): string[] {
    const listedIn = (domain: string) => listed.filter((expert) => domainOf(expert) === domain).length;

    return this.tally(author)
      .filter(([domain, experts]) => experts > listedIn(domain))
      .map(([domain]) => domain);
  }

  /** Words that are the name of a domain find its experts, whatever their cards say. */
  async search(words: string, author: string): Promise<Expert[]> {
    const found = await this.dispatcher.search(words, author);
    const domain = fold(words).trim();
    const members = this.roster.active.filter(
      (expert) => domainOf(expert) === domain && mayUse(expert, author),
    );

    return [...found.filter((expert) => domainOf(expert) === domain), ...members, ...found];
  }

  private tally(author: string): Tally {
    const { active } = this.roster;
    const known = this.tallies.get(active) ?? new Map<string, Tally>();
    const tally = known.get(author) ?? tallyOf(active.filter((expert) => mayUse(expert, author)));

    this.tallies.set(active, known.set(author, tally));
    return tally;
  }
}

/** The list after a search. Those that are new go first if there is not room for all. */
export function relist(before: Expert[], found: Expert[]): Expert[] {
  const listed = new Set(before.map(({ card }) => card.id));
  const fresh = distinct(found).filter(({ card }) => !listed.has(card.id));
  const generalist = before.filter(({ card }) => card.id === GENERALIST);
  const again = found.filter(({ card }) => listed.has(card.id));

  return distinct([...fresh.slice(0, MOST_FOUND), ...generalist, ...again, ...before]).slice(0, MOST_CARDS);
}

function distinct(experts: Expert[]): Expert[] {
  return [...new Map(experts.map((expert) => [expert.card.id, expert])).values()];
}

function tallyOf(experts: Expert[]): Tally {
  const counts = new Map<string, number>();

  for (const domain of experts.map(domainOf)) counts.set(domain, (counts.get(domain) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_DOMAINS);
}

function domainOf({ card }: Expert): string {
  return fold(card.domain);
}
