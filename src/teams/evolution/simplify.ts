// Which records a team can do without, as a pure function.

import { termsOf } from '../../memory/terms.ts';
import { type TeamRecord, withUsage } from './record.ts';
import type { Scored } from './records.ts';

/** A record that scores less is not worth building in, or once it has had its chances, keeping. */
export const LEAST_SCORE = 0.5;

const CHANCES = 3;
const ALIKE = 0.85;

interface Simplification {
  dropped: Scored[];
  /** Each goes, and its counts are added to a better one that says the same. */
  merged: { record: Scored; into: TeamRecord }[];
}

/** `records` are best first. */
export function simplify(records: Scored[]): Simplification {
  const result: Simplification = { dropped: [], merged: [] };
  const kept: TeamRecord[] = [];

  for (const record of records) {
    const at = kept.findIndex((other) => saySame(other, record));
    const twin = kept[at];

    if (twin) {
      kept[at] = withUsage(twin, record.usage);
      result.merged.push({ record, into: kept[at] });
    } else if (record.score < LEAST_SCORE && record.usage.presented >= CHANCES) result.dropped.push(record);
    else kept.push(record);
  }
  return result;
}

/** Two of the gateway's own differ only in a role's name, which is all that matters about them. */
function saySame(a: TeamRecord, b: TeamRecord): boolean {
  if (a.role !== b.role || a.action !== b.action || a.entry.source === 'friction') return false;

  const [first = [], second = []] = [a, b].map(({ content }) => [...new Set(termsOf(content))]);
  const shared = first.filter((term) => second.includes(term)).length;
  return shared >= ALIKE * new Set([...first, ...second]).size;
}
