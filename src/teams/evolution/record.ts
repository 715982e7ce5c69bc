// One thing that a team has learnt. `evolutions.json` has two schemas in the wild; both are read, both are written, and
// fields that neither knows are kept.

import { randomBytes } from 'node:crypto';
import type { Language } from '../../contracts/text.ts';
import { DAY_MS } from '../../contracts/units.ts';
import { at, type Fields, fieldsOf, textOf, textsOf } from '../../roster/formats/loose.ts';

export interface Usage {
  presented: number;
  used: number;
  positive: number;
  negative: number;
}

export interface TeamRecord {
  id: string;
  /** With none, it is for every role. */
  role?: string;
  action: string;
  content: string;
  /** A rebuild has made it part of the team's files. */
  applied: boolean;
  usage: Usage;
  /** As it is stored. */
  entry: Fields;
  /** The one chat that it is for, if it comes from what somebody said there. */
  scope?: string;
}

const HALF_LIFE_DAYS = 90;
const OTHER_VERSION = 0.7;

export function recordOf(entry: Fields): TeamRecord {
  const either = (key: string) => textOf(at(entry, `change_directive.${key}`), at(entry, `change.${key}`));
  const count = (name: string) => Math.max(Number(at(entry, `usage_stats.times_${name}`)) || 0, 0);
  const [role] = textsOf(at(entry, 'change_directive.target_files')).flatMap(
    (path) => /^roles\/(.+)\.md$/.exec(path)?.[1] ?? [],
  );

  return {
    id: textOf(entry.id),
    role,
    action: either('action').toUpperCase(),
    content: either('content'),
    applied: entry.applied === true,
    usage: {
      presented: count('presented'),
      used: count('used'),
      positive: count('positive'),
      negative: count('negative'),
    },
    entry,
  };
}

export interface Lesson {
  source: 'friction' | 'user_feedback';
  /** What happened, with nothing of anyone's request in it. */
  context: string;
  content: string;
  /** The content in Chinese, where the gateway wrote it. */
  zh?: string;
  role?: string;
  /** The job that the role should hand to a new one. */
  split?: string;
}

export function newEntry(
  { source, context, content, zh, role, split }: Lesson,
  version: string,
  now: number,
): Fields {
  return {
    id: `ev_${randomBytes(4).toString('hex')}`,
    source,
    timestamp: new Date(now).toISOString(),
    context,
    content_zh: zh,
    applied: false,
    skill_version: version,
    change: { section: split ? 'Roles' : 'Collaboration', action: 'append', content, target: 'body' },
    change_directive: {
      target_files: [role ? `roles/${role}.md` : 'workflow.md'],
      action: split ? 'SPLIT_ROLE' : 'APPEND',
      content,
      new_role: split,
    },
    usage_stats: { times_presented: 0, times_used: 0, times_positive: 0, times_negative: 0 },
  };
}

export function contentIn({ content, entry }: TeamRecord, language: Language): string {
  return language === 'zh' ? textOf(entry.content_zh, content) : content;
}

export function withUsage(record: TeamRecord, more: Partial<Usage>): TeamRecord {
  const counts = (['presented', 'used', 'positive', 'negative'] as const).map((name) => [
    `times_${name}`,
    record.usage[name] + (more[name] ?? 0),
  ]);
  const usage_stats = { ...fieldsOf(record.entry.usage_stats), ...Object.fromEntries(counts) };
  return { ...record, ...recordOf({ ...record.entry, usage_stats }) };
}

/** 0.5 effectiveness + 0.3 utilisation + 0.2 freshness. A record with `metrics` goes by those until it has been counted. */
export function scoreOf({ usage, entry }: TeamRecord, version: string, now: number): number {
  const { presented, used, positive, negative } = usage;
  const given = (name: string) => {
    const value = at(entry, `metrics.${name}`);
    return typeof value === 'number' ? Math.min(Math.max(value, 0), 1) : undefined;
  };

  const judged = positive + negative;
  const effectiveness =
    (judged === 0 ? given('effectiveness_score') : undefined) ?? (positive + 1) / (judged + 2);
  const utilisation = presented > 0 ? Math.min(used / presented, 1) : (given('utilization_rate') ?? 0.5);

  const days = Math.max(now - Date.parse(textOf(entry.timestamp)), 0) / DAY_MS;
  const penalty = textOf(entry.skill_version, version) === version ? 1 : OTHER_VERSION;
  const freshness = Number.isNaN(days)
    ? (given('freshness_decay') ?? 0.5)
    : (0.5 + 0.5 * 2 ** (-days / HALF_LIFE_DAYS)) * penalty;

  return 0.5 * effectiveness + 0.3 * utilisation + 0.2 * freshness;
}

/** Whether it is words for a role to heed. One that would change a script or the team's shape waits for a rebuild. */
export function isAdvice({ action, content, entry }: TeamRecord): boolean {
  return (
    content !== '' && !['SKIP', 'SPLIT_ROLE'].includes(action) && at(entry, 'change.target') !== 'script'
  );
}
