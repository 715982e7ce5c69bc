// The roster as the console shows it.

import { OPERATOR } from '../../contracts/task.ts';
import { oneLine } from '../../contracts/text.ts';
import { requestsIn } from '../../roster/admission/requests.ts';
import { historyOf } from '../../roster/audit.ts';
import { describeFinding, inLanguage, permissionChange } from '../../roster/describe.ts';
import type { Expert, Roster } from '../../roster/roster.ts';
import { standingFindings } from '../../roster/version.ts';
import type { Dispatcher } from '../../routing/dispatch.ts';
import { fromJson } from '../../store/json.ts';
import type { Db } from '../../store/schema.ts';
import type { Reader } from './reader.ts';
import type { ExpertDetail, ExpertRow, Routing } from './shapes.ts';

const MOST_CANDIDATES = 5;

export function expertRow({ card, state, next }: Expert, { w }: Reader): ExpertRow {
  const [summary = card.description] = inLanguage(card.can, w);
  const { id, version } = card;
  return {
    id,
    title: card.title[w.language],
    summary: oneLine(summary, 160),
    version,
    state,
    hasUpdate: next !== null,
  };
}

export async function expertDetail(
  db: Db,
  expert: Expert,
  roster: Roster,
  reader: Reader,
): Promise<ExpertDetail> {
  const { w, prose } = reader;
  const { card, source, bundled } = expert;
  const newest = await roster.newest(expert);

  return {
    ...expertRow(expert, reader),
    hash: newest.hash,
    description: card.description,
    source,
    bundled,
    risk: card.risk,
    lists: {
      can: inLanguage(card.can, w),
      cannot: inLanguage(card.cannot, w),
      examples: inLanguage(card.examples, w),
      permissions: requestsIn((newest.granted ? newest.card : newest.portable).permissions),
    },
    findings: newest.findings
      .filter(({ rule }) => rule !== 'asks' || !newest.granted)
      .map((finding) => ({
        level: finding.level,
        waived: finding.waived !== undefined,
        prose: prose(describeFinding(finding, w)),
      })),
    granted: newest.granted,
    needsGrant: !newest.granted && standingFindings(newest, 'review').length > 0,
    change: expert.next ? prose(permissionChange(expert.portable, newest.portable)(w)) : undefined,
    versions: await versionsOf(db, expert),
    history: await historyOf(db, card.id),
  };
}

/** A dry run, which asks no model. */
export async function routingOf(
  text: string,
  dispatcher: Dispatcher,
  roster: Roster,
  { w, prose }: Reader,
): Promise<Routing> {
  const { choice, refusal, candidates } = await dispatcher.dispatch(text, OPERATOR.author);
  if (refusal) throw refusal;

  return {
    expert: choice?.expert.card.id,
    reason: prose(
      choice ? w.route.sure(choice.expert.card.title[w.language], choice.reason(w)) : w.route.unsure,
    ),
    candidates: candidates
      .slice(0, MOST_CANDIDATES)
      .map(({ id, score }) => ({ id, score, title: roster.title(id, w.language) })),
  };
}

async function versionsOf(db: Db, expert: Expert): Promise<ExpertDetail['versions']> {
  const roles = new Map<string | null, 'current' | 'next' | 'previous'>([
    [expert.previous, 'previous'],
    [expert.next, 'next'],
    [expert.hash, 'current'],
  ]);
  const rows = await db
    .selectFrom('packs')
    .select(['hash', 'card', 'created_at as at'])
    .where('expert', '=', expert.card.id)
    .orderBy('created_at', 'desc')
    .execute();

  return rows.map(({ hash, card, at }) => ({
    hash,
    version: fromJson(card).version,
    at,
    role: roles.get(hash),
  }));
}
