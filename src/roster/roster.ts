// The experts, as this process last read them from the store.

import type { ExpertSettings } from '../contracts/config.ts';
import { type Card, type CardText, EXPERT_STATES, type ExpertState } from '../contracts/expert.ts';
import { nearest } from '../contracts/nearest.ts';
import type { Language } from '../contracts/text.ts';
import { fold } from '../memory/terms.ts';
import { Refusal } from '../outbox/wording.ts';
import { fromJson } from '../store/json.ts';
import type { Db } from '../store/schema.ts';
import { type Version, versionOf } from './version.ts';

export interface Expert extends Version {
  state: ExpertState;
  /** The hash of a newer version that waits beside this one. */
  next: string | null;
  previous: string | null;
  edits: CardText;
}

export class Roster {
  private readonly experts = new Map<string, Expert>();
  private revision = -1;
  private sorted?: Expert[];
  private sortedCards?: Card[];
  private serving?: Expert[];

  constructor(
    private readonly db: Db,
    private readonly settings: Record<string, ExpertSettings>,
  ) {}

  get all(): Expert[] {
    this.sorted ??= [...this.experts.values()].sort((a, b) => (a.card.id < b.card.id ? -1 : 1));
    return this.sorted;
  }

  /** Replaced, never changed, so that whatever is built from it can be kept for as long as it is the same. */
  get active(): Expert[] {
    this.serving ??= this.all.filter(({ state }) => state === 'active');
    return this.serving;
  }

  get cards(): Card[] {
    this.sortedCards ??= this.all.map(({ card }) => card);
    return this.sortedCards;
  }

  /** Reads again the experts that any process has changed. */
  async refresh(): Promise<void> {
    const since = this.revision;
    const changes = await this.db
      .selectFrom('audit')
      .select(['expert', 'id'])
      .where('id', '>', since)
      .execute();
    if (changes.length === 0) return;

    const rows = await this.db
      .selectFrom('experts')
      .innerJoin('packs', 'packs.hash', 'experts.hash')
      .selectAll('packs')
      .select(['state', 'next_hash', 'previous_hash', 'edits'])
      .where('experts.id', 'in', this.db.selectFrom('audit').select('expert').where('id', '>', since))
      .execute();

    // Another reading has ended meanwhile, and may have seen newer rows than these.
    if (this.revision !== since) return this.refresh();

    const wasServing = changes.some(({ expert }) => this.experts.get(expert)?.state === 'active');
    for (const { expert } of changes) this.experts.delete(expert);

    for (const row of rows) {
      const { expert, state, next_hash: next, previous_hash: previous } = row;
      const edits = row.edits ? fromJson(row.edits) : {};
      this.experts.set(expert, { ...versionOf(row, this.settings[expert]), state, next, previous, edits });
    }

    this.revision = changes.reduce((last, { id }) => Math.max(last, id), this.revision);
    this.sorted = undefined;
    this.sortedCards = undefined;
    if (wasServing || rows.some(({ state }) => state === 'active')) this.serving = undefined;
  }

  get(id: string | null): Expert | undefined {
    return id === null ? undefined : this.experts.get(id);
  }

  title(id: string | null, language: Language): string {
    return this.get(id)?.card.title[language] ?? id ?? '';
  }

  /** By id or by title, in any state. */
  find(name: string): Expert | undefined {
    const wanted = fold(name);
    return this.get(wanted) ?? this.all.find(({ card }) => namesOf(card).includes(wanted));
  }

  named(name: string): Expert {
    const expert = this.find(name);
    if (expert) return expert;

    const ids = [...this.experts.keys()];
    throw new Refusal((w) => w.roster.unknown(name, nearest(fold(name), ids)));
  }

  /** The expert, if this person can give it work now. */
  usable(name: string, author: string): Expert {
    const expert = this.named(name);
    const { id } = expert.card;

    if (expert.state !== 'active')
      throw new Refusal((w) => w.roster.notActive(id, w.expertState[expert.state]));
    if (!mayUse(expert, author)) throw new Refusal((w) => w.roster.notForYou(id));
    return expert;
  }

  async version(hash: string | null): Promise<Version | undefined> {
    const row = await this.db
      .selectFrom('packs')
      .leftJoin('experts', 'experts.id', 'packs.expert')
      .selectAll('packs')
      .select('edits')
      .where('packs.hash', '=', hash)
      .executeTakeFirst();
    return row && versionOf(row, this.settings[row.expert]);
  }

  /** The version that waits, or else the expert's own. */
  async newest(expert: Expert): Promise<Version> {
    return (expert.next && (await this.version(expert.next))) || expert;
  }
}

const names = new WeakMap<Card, string[]>();

/** Folded. Every message is searched for them, so they are worked out once. */
export function namesOf(card: Card): string[] {
  const own = names.get(card) ?? [...new Set([card.id, card.title.zh, card.title.en].map(fold))];
  names.set(card, own);
  return own;
}

/** Those in a state, or with a word in their name or description. */
export function matching(experts: Expert[], filter: string): Expert[] {
  const word = fold(filter);
  if (word === 'pending') return experts.filter(({ state, next }) => state === word || next);
  if (EXPERT_STATES.some((state) => state === word)) return experts.filter(({ state }) => state === word);

  return experts.filter(({ card }) =>
    [...namesOf(card), fold(card.description)].some((text) => text.includes(word)),
  );
}

/** The operator, on the local platform, may use any expert. */
export function mayUse({ users }: Version, author: string): boolean {
  return !users || users.includes(author) || author.startsWith('local:');
}
