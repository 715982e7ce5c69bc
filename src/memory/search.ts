// Finds what was said, and what tasks found, with no model call. Every search is of one scope.

import { createHash } from 'node:crypto';
import { clip, oneLine } from '../contracts/text.ts';
import { type Owner, ownedBy } from '../store/owner.ts';
import type { Db, PassagesTable } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { fold, soughtIn, termsOf } from './terms.ts';

interface Found {
  kind: PassagesTable['kind'];
  task: number | null;
  /** The part of it where the words are. */
  excerpt: string;
  at: number;
}

/** It lasts as long as the message or the task that it comes from. */
type Passage = Pick<PassagesTable, 'kind' | 'text'> & ({ inbox_id: number } | { task_id: number });

const LONGEST_PASSAGE = 20_000;
const LONGEST_TERM = 60;
const MOST_TERMS = 24;
/** The newest this many are looked at for each term, so a common word costs no more than a rare one. */
const MOST_FOR_A_TERM = 200;
const EXCERPT = { before: 80, length: 320 };
/** Of the best passage's score. */
const LEAST_SHARE = 0.4;

export async function addPassage(db: Db, owner: Owner, passage: Passage): Promise<void> {
  const text = clip(passage.text, LONGEST_PASSAGE);
  const terms = indexed(termsOf(text));
  if (terms.length === 0) return;

  await db
    .insertInto('passages')
    .values({ ...ownedBy(owner), ...passage, text, terms: [scopeTerm(owner.scope), ...terms].join(' ') })
    .execute();
}

/** Best first: those with more of the words and rarer ones, then the newer. */
export async function search(
  { db, matching }: Pick<Store, 'db' | 'matching'>,
  scope: string,
  query: string,
  limit: number,
): Promise<Found[]> {
  const terms = indexed(soughtIn(query)).slice(0, MOST_TERMS);
  const having = (wanted: string[]) => matching(db, [scopeTerm(scope), ...wanted], MOST_FOR_A_TERM);

  const weights = new Map<string, number>();
  const ids = new Set(terms.length > 1 ? await having(terms) : []);
  const tally = new Map<number, number>();

  for (const term of terms) {
    const found = await having([term]);
    const weight = 1 / Math.log(2 + found.length);

    weights.set(term, weight);
    for (const id of found) tally.set(id, (tally.get(id) ?? 0) + weight);
  }
  for (const [id] of [...tally].sort((a, b) => b[1] - a[1] || b[0] - a[0]).slice(0, limit * 5)) ids.add(id);
  if (ids.size === 0) return [];

  const rows = await db
    .selectFrom('passages')
    .selectAll()
    .where('id', 'in', [...ids])
    .execute();
  const scored = rows
    .filter((row) => row.scope === scope)
    .map((row) => {
      const own = new Set(row.terms.split(' '));
      const held = [...weights].filter(([term]) => own.has(term)).sort((a, b) => b[1] - a[1]);
      return { row, rarest: held[0]?.[0] ?? '', score: held.reduce((sum, [, weight]) => sum + weight, 0) };
    })
    .sort((a, b) => b.score - a.score || b.row.id - a.row.id);

  return scored
    .filter(({ score }) => score >= (scored[0]?.score ?? 0) * LEAST_SHARE)
    .slice(0, limit)
    .map(({ row: { kind, task_id, text, created_at }, rarest }) => ({
      kind,
      task: task_id,
      excerpt: around(text, rarest),
      at: Number(created_at),
    }));
}

function indexed(terms: string[]): string[] {
  return [...new Set(terms.filter(({ length }) => length <= LONGEST_TERM))];
}

/** With its scope as one more term, a search never walks through the matches of other scopes. No word has a §. */
function scopeTerm(scope: string): string {
  return `§${createHash('sha256').update(scope).digest('hex').slice(0, 16)}`;
}

function around(text: string, term: string): string {
  const start = text.length > EXCERPT.length ? Math.max(fold(text).indexOf(term) - EXCERPT.before, 0) : 0;
  const rest = text.slice(start).replace(/^[\uDC00-\uDFFF]/, '');
  return (start > 0 ? '…' : '') + oneLine(rest, EXCERPT.length);
}
