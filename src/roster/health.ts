// What in the roster needs an admin's attention.

import type { Card } from '../contracts/expert.ts';
import { DAY_MS } from '../contracts/units.ts';
import { fold, termsOf } from '../memory/terms.ts';
import type { Phrase } from '../outbox/wording.ts';
import type { Db } from '../store/schema.ts';
import { fewAtOnce } from './results.ts';
import type { Expert } from './roster.ts';

export const CONCERNS = ['updates', 'damaged', 'failing', 'gone', 'duplicates', 'clashes', 'unused'] as const;
export type Health = Record<(typeof CONCERNS)[number], { experts: string[]; detail?: string }[]>;

const UNUSED_DAYS = 60;
const RECENT_DAYS = 30;
const FEWEST_FAILURES = 3;
const SAME_SHARE = 0.8;

/** Without `hasGone`, which may ask the network, no source is looked for. */
export async function healthOf(
  db: Db,
  experts: Expert[],
  now: number,
  hasGone?: (source: string) => Promise<boolean>,
): Promise<Health> {
  const serving = experts.filter(({ state }) => state === 'active');
  const each = (some: Expert[]) => some.map(({ card }) => ({ experts: [card.id] }));

  return {
    updates: each(experts.filter(({ next }) => next)),
    damaged: await damaged(db, now),
    failing: await failing(db, serving, now),
    gone: hasGone ? await gone(experts, hasGone) : [],
    duplicates: duplicates(experts.filter(({ state }) => state !== 'quarantined').map(({ card }) => card)),
    clashes: [...byTrigger(serving)]
      .filter(([, ids]) => ids.length > 1)
      .map(([detail, experts]) => ({ experts, detail })),
    unused: each(await unusedExperts(db, serving, now)),
  };
}

export function clashesOf(card: Card, active: Expert[]): Phrase[] {
  const own = new Set(card.triggers.map(fold));
  const others = own.size > 0 ? active.filter((expert) => expert.card.id !== card.id) : [];

  return others
    .flatMap(({ card: { id, triggers } }) =>
      triggers.filter((trigger) => own.has(fold(trigger))).map((trigger) => ({ id, trigger })),
    )
    .slice(0, 3)
    .map(
      ({ id, trigger }) =>
        (w) =>
          w.roster.overlaps(card.id, id, trigger),
    );
}

export async function unusedExperts(db: Db, experts: Expert[], now: number): Promise<Expert[]> {
  const since = now - UNUSED_DAYS * DAY_MS;
  const runs = await db
    .selectFrom('runs')
    .select('expert')
    .distinct()
    .where('created_at', '>', since)
    .execute();
  const used = new Set(runs.map(({ expert }) => expert));

  return experts.filter(
    ({ card, bundled, installedAt }) => !bundled && installedAt < since && !used.has(card.id),
  );
}

/** At least half of the serving version's recent requests failed or were rejected. */
async function failing(db: Db, experts: Expert[], now: number): Promise<Health['failing']> {
  const runs = await db
    .selectFrom('runs')
    .select(['pack_hash', 'state', 'verdict', 'reworks'])
    .where('created_at', '>', now - RECENT_DAYS * DAY_MS)
    .where('state', 'in', ['done', 'failed'])
    .execute();

  const tallies = new Map<string | null, { all: number; good: number }>();
  for (const { pack_hash, state, verdict, reworks } of runs) {
    const { all = 0, good = 0 } = tallies.get(pack_hash) ?? {};
    tallies.set(pack_hash, {
      all: all + Number(reworks === 0),
      good: good + Number(state === 'done' && verdict !== 'rejected'),
    });
  }

  return experts.flatMap(({ hash, card }) => {
    const { all = 0, good = 0 } = tallies.get(hash) ?? {};
    return all - good >= Math.max(FEWEST_FAILURES, good)
      ? { experts: [card.id], detail: `${all - good}/${all}` }
      : [];
  });
}

/** Copies that failed their hash, and folders that could not be read, unless a good version has come since. */
async function damaged(db: Db, now: number): Promise<Health['damaged']> {
  const rows = await db
    .selectFrom('audit')
    .select(['expert', 'action', 'note'])
    .where('action', 'in', ['rebuild', 'unreadable', 'install', 'remove'])
    .where('created_at', '>', now - RECENT_DAYS * DAY_MS)
    .orderBy('id')
    .execute();

  return [...new Map(rows.map((row) => [row.expert, row])).values()]
    .filter(({ action }) => action === 'rebuild' || action === 'unreadable')
    .map(({ expert, note }) => ({ experts: [expert], detail: note }));
}

async function gone(
  experts: Expert[],
  hasGone: (source: string) => Promise<boolean>,
): Promise<Health['gone']> {
  const sources = [...new Set(experts.filter(({ bundled }) => !bundled).map(({ source }) => source))];
  const answers = await fewAtOnce(sources, {}, hasGone);

  return sources
    .filter((_, at) => answers[at])
    .map((detail) => ({
      experts: experts.filter(({ source }) => source === detail).map(({ card }) => card.id),
      detail,
    }));
}

function byTrigger(experts: Expert[]): Map<string, string[]> {
  const owners = new Map<string, string[]>();

  for (const { card } of experts) {
    for (const trigger of new Set(card.triggers.map(fold)))
      owners.set(trigger, [...(owners.get(trigger) ?? []), card.id]);
  }
  return owners;
}

/** Groups of descriptions that share most of their words. Two such must share one of their rarest, so few are compared. */
function duplicates(cards: Card[]): Health['duplicates'] {
  const all = cards.map(({ id, description }) => ({ experts: [id], terms: new Set(termsOf(description)) }));
  const counts = new Map<string, number>();
  for (const { terms } of all) for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);

  const firsts = new Map<string, typeof all>();
  for (const one of all) {
    const byRarity = [...one.terms].sort(
      (a, b) => (counts.get(a) ?? 0) - (counts.get(b) ?? 0) || (a < b ? -1 : 1),
    );
    const rarest = byRarity.slice(0, Math.floor(byRarity.length * (1 - SAME_SHARE) + 1.01));
    const twin = rarest
      .flatMap((term) => firsts.get(term) ?? [])
      .find(({ terms }) => overlap(terms, one.terms) >= SAME_SHARE);

    if (twin) twin.experts.push(...one.experts);
    else for (const term of rarest) firsts.set(term, [...(firsts.get(term) ?? []).slice(-50), one]);
  }
  return all.filter(({ experts }) => experts.length > 1).map(({ experts }) => ({ experts }));
}

function overlap(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((term) => b.has(term)).length;
  return shared / (a.size + b.size - shared);
}
