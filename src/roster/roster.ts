// The experts, as this process last read them from the store.

import { closest } from 'fastest-levenshtein';
import type { ExpertSettings, ModelGroups } from '../contracts/config.ts';
import { type Card, type ExpertState, type Finding, NO_PERMISSIONS } from '../contracts/expert.ts';
import type { Language } from '../contracts/text.ts';
import { fold } from '../memory/terms.ts';
import { Refusal } from '../outbox/wording.ts';
import { fromJson } from '../store/json.ts';
import type { Db, PacksTable } from '../store/schema.ts';
import { widened } from './grants.ts';

/** The source of bundled packs. Any other is an absolute path. */
export const BUNDLED = 'bundled';

/** One version of an expert, with the admin's settings applied. */
export interface Version {
  hash: string;
  source: string;
  /** It comes with the product. */
  bundled: boolean;
  /** Its `permissions` are those in force, not those asked for. */
  card: Card;
  findings: Finding[];
  validated: boolean;
  granted: boolean;
  models?: ModelGroups;
  /** Who may use it; everyone, if absent. */
  users?: string[];
  approvers?: string[];
}

export interface Expert extends Version {
  state: ExpertState;
  /** The hash of a newer version that waits beside this one. */
  next: string | null;
  previous: string | null;
}

export class Roster {
  private experts = new Map<string, Expert>();
  private revision = -1;
  /** Replaced, never changed, so that whatever is built from it can be kept for as long as it is the same. */
  active: Expert[] = [];

  constructor(
    private readonly db: Db,
    private readonly settings: Record<string, ExpertSettings>,
  ) {}

  get all(): Expert[] {
    return [...this.experts.values()];
  }

  get cards(): Card[] {
    return this.all.map(({ card }) => card);
  }

  /** Reads the roster again if any process has changed it, and says whether one had. */
  async refresh(): Promise<boolean> {
    const last = await this.db
      .selectFrom('audit')
      .select('id')
      .orderBy('id', 'desc')
      .limit(1)
      .executeTakeFirst();
    const revision = last?.id ?? 0;
    if (revision === this.revision) return false;

    const rows = await this.db
      .selectFrom('experts')
      .innerJoin('packs', 'packs.hash', 'experts.hash')
      .selectAll('packs')
      .select(['state', 'next_hash', 'previous_hash'])
      .orderBy('experts.id')
      .execute();

    this.revision = revision;
    this.experts = new Map(
      rows.map((row) => [
        row.expert,
        { ...this.settle(row), state: row.state, next: row.next_hash, previous: row.previous_hash },
      ]),
    );
    this.active = this.all.filter(({ state }) => state === 'active');
    return true;
  }

  get(id: string | null): Expert | undefined {
    return id === null ? undefined : this.experts.get(id);
  }

  title(id: string | null, language: Language): string {
    return this.get(id)?.card.title[language] ?? id ?? '';
  }

  /** By id or by title, in any state. */
  named(name: string): Expert {
    const wanted = fold(name);
    const expert = this.get(wanted) ?? this.all.find(({ card }) => namesOf(card).includes(wanted));
    if (expert) return expert;

    const ids = [...this.experts.keys()];
    throw new Refusal((w) => w.roster.unknown(name, ids.length > 0 ? closest(wanted, ids) : undefined));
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
    const row = await this.db.selectFrom('packs').selectAll().where('hash', '=', hash).executeTakeFirst();
    return row && this.settle(row);
  }

  private settle(row: PacksTable): Version {
    const written = fromJson(row.card);
    const { models, users, approvers, permissions, ...overrides } = this.settings[row.expert] ?? {};
    const { adviceOnly } = written.permissions;
    const given = {
      ...(row.granted ? written.permissions : { ...NO_PERMISSIONS, adviceOnly }),
      ...permissions,
    };
    const added = row.added ? fromJson(row.added) : [];

    return {
      hash: row.hash,
      source: row.source,
      bundled: row.source === BUNDLED,
      card: { ...written, ...overrides, permissions: added.reduce(widened, given) },
      findings: fromJson(row.findings),
      validated: row.validated === 1,
      granted: row.granted === 1,
      models,
      users,
      approvers,
    };
  }
}

export function namesOf({ id, title }: Card): string[] {
  return [...new Set([id, title.zh, title.en].map(fold))];
}

/** The operator, on the local platform, may use any expert. */
export function mayUse({ users }: Version, author: string): boolean {
  return !users || users.includes(author) || author.startsWith('local:');
}
