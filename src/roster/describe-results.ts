// What a change to the roster came to. One result is told in full. Of many: the counts, what stands out, and the next step.

import type { Words } from '../outbox/wording.ts';
import type { Result } from './results.ts';
import type { Roster } from './roster.ts';
import { standingFindings } from './version.ts';

const MOST_NAMED = 12;
const MOST_ASKING = 5;

const asksOf = ({ remarks }: Result) => remarks.find(({ asks }) => asks)?.asks;

export function describeResults(results: Result[], roster: Roster, w: Words): string {
  const [only] = results;
  if (only && results.length === 1) return only.phrase(w);

  const ungranted = results.filter(asksOf);
  const lines = newsIn(results, ungranted.length <= MOST_ASKING, w);
  const more = lines.length > MOST_NAMED ? [w.roster.more(lines.length - MOST_NAMED)] : [];

  const done = results.filter((result) => result.ok && !asksOf(result));
  const named = [...byStanding(done, roster, w)]
    .filter(([, ids]) => ids.length <= MOST_NAMED)
    .map(([standing, ids]) => w.roster.named(standing, ids));

  return [
    [describeTally(results, roster, w), ...named].join('\n'),
    [...lines.slice(0, MOST_NAMED), ...more].map((line) => `- ${line.replace(/\n+/g, '\n  ')}`).join('\n'),
    done.some(({ id = null }) => roster.get(id)?.state === 'pending') && w.roster.toValidate,
    grantStep(ungranted, roster, w),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function describeTally(results: Result[], roster: Roster, w: Words): string {
  const counts = [...byStanding(results, roster, w)]
    .sort(([, some], [, others]) => others.length - some.length)
    .map(([standing, ids]) => w.roster.count(ids.length, standing));
  return results.length > 0 ? w.roster.tally(results.length, counts) : w.roster.nothingToDo;
}

function byStanding(results: Result[], roster: Roster, w: Words): Map<string, string[]> {
  const groups = new Map<string, string[]>();

  for (const result of results) {
    const standing = standingOf(result, roster, w);
    groups.set(standing, [...(groups.get(standing) ?? []), result.id ?? '']);
  }
  return groups;
}

function standingOf(result: Result, roster: Roster, w: Words): string {
  if (result.id === undefined) return w.roster.unread;
  if (asksOf(result)) return w.roster.ungranted;

  const state = roster.get(result.id)?.state;
  if (!result.ok && state !== 'quarantined') return w.roster.failed;
  return state ? w.expertState[state] : w.roster.removed;
}

/** Failures come first, and what is true of several experts is said once. */
function newsIn(results: Result[], withAsks: boolean, w: Words): string[] {
  const whose = new Map<string, string[]>();

  for (const { id, remarks } of [...results].sort((a, b) => Number(a.ok) - Number(b.ok))) {
    const text = remarks
      .filter(({ routine, asks }) => !routine && (withAsks || !asks))
      .map((remark) => (remark.asks ?? remark)(w))
      .join('\n');

    const unnamed = id && !text.split('\n', 1).join().includes(`\`${id}\``) ? [id] : [];
    if (text) whose.set(text, [...(whose.get(text) ?? []), ...unnamed]);
  }
  return [...whose].map(([text, ids]) =>
    ids.length > 0 ? w.roster.about(ids, text.replace(/^- /, '\n- ')) : text,
  );
}

/** It names the experts while they are few, so that the grant reaches none but those shown. */
function grantStep(ungranted: Result[], roster: Roster, w: Words): string {
  const experts = ungranted.flatMap(({ id = null }) => roster.get(id) ?? []);
  if (experts.length === 0) return '';

  const groups = new Set(experts.map(({ state }) => (state === 'validated' ? '--validated' : '--pending')));
  const targets = experts.length <= MOST_ASKING ? experts.map(({ card }) => card.id) : [...groups];
  const doubtful = experts
    .filter((expert) => standingFindings(expert, 'review').some(({ check }) => check !== 'permissions'))
    .map(({ card }) => card.id);

  return [
    w.roster.toGrant(targets.join(' ')),
    experts.length > MOST_ASKING && doubtful.length > 0 && w.roster.doubtful(doubtful),
  ]
    .filter(Boolean)
    .join('\n');
}
