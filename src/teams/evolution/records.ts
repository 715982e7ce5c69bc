// A team's records: those that came in its pack, whose files never change, under those in the store.

import { createHash } from 'node:crypto';
import { decodeText } from '../../config/decode.ts';
import { clip, tryJson } from '../../contracts/text.ts';
import { type Fields, fieldsOf, itemsOf, textOf } from '../../roster/formats/loose.ts';
import type { PackFile } from '../../roster/pack.ts';
import { filesOf } from '../../roster/pack-store.ts';
import type { Version } from '../../roster/version.ts';
import { fromJson, toJson } from '../../store/json.ts';
import { LONGEST_KEY } from '../../store/keys.ts';
import { type Owner, ownedBy } from '../../store/owner.ts';
import type { Db } from '../../store/schema.ts';
import { type Lesson, newEntry, recordOf, scoreOf, type TeamRecord } from './record.ts';

export const EVOLUTIONS = 'evolutions.json';

/** The owner of a record that holds nobody's words, and so is for every chat. */
const EVERYONE: Owner = { scope: '*', author: 'gateway' };

export type Scored = TeamRecord & { score: number };

/** A team's records are changed from every chat, so their transactions have a scope of their own. */
export function scopeOfRecords({ card }: Version): string {
  return `team ${card.id}`;
}

/** Those for every chat, and this scope's own. Best first. */
export async function recordsOf(db: Db, team: Version, scope = EVERYONE.scope): Promise<Scored[]> {
  const { entries } = await packed(db, team);
  const all = new Map<string, TeamRecord>(entries.map((record) => [record.id, record]));

  const rows = await db
    .selectFrom('team_records')
    .selectAll()
    .where('team', '=', team.card.id)
    .where('scope', 'in', [EVERYONE.scope, scope])
    .orderBy('id')
    .execute();

  // What a version has applied is its own to say, so a rollback brings those records back by itself.
  for (const row of rows.filter(({ name }) => !all.get(name)?.applied)) {
    if (row.dropped) all.delete(row.name);
    else
      all.set(row.name, {
        ...recordOf(fromJson(row.entry)),
        scope: row.scope === EVERYONE.scope ? undefined : row.scope,
      });
  }

  const now = Date.now();
  return [...all.values()]
    .map((record) => ({ ...record, score: scoreOf(record, team.card.version, now) }))
    .sort((a, b) => b.score - a.score);
}

export async function openRecordsOf(db: Db, team: Version, scope?: string): Promise<Scored[]> {
  return (await recordsOf(db, team, scope)).filter(({ applied }) => !applied);
}

/** Undefined where the team knows that already. */
export async function addRecord(
  db: Db,
  team: Version,
  lesson: Lesson,
  owner = EVERYONE,
): Promise<TeamRecord | undefined> {
  const known = await recordsOf(db, team, owner.scope);
  if (known.some(({ role, content }) => role === lesson.role && content === lesson.content)) return undefined;

  const record = recordOf(newEntry(lesson, team.card.version, Date.now()));
  await saveRecord(db, team, record, { owner });
  return record;
}

export async function saveRecord(
  db: Db,
  { card }: Version,
  { id, entry }: TeamRecord,
  { owner = EVERYONE, dropped = false } = {},
): Promise<void> {
  const state = { entry: toJson(entry), dropped: dropped ? 1 : 0 } as const;

  await db
    .insertInto('team_records')
    .values({ ...ownedBy(owner), ...state, team: card.id, name: id })
    .onConflict((conflict) => conflict.columns(['team', 'name']).doUpdateSet(state))
    .execute();
}

/** These records as the team's `evolutions.json`, with whatever else that file had. */
export async function evolutionsFile(db: Db, team: Version, records: Scored[]): Promise<PackFile> {
  const { fields } = await packed(db, team);
  const entries = records.map(({ entry, score }) => ({ ...entry, score: Number(score.toFixed(3)) }));
  const whole = {
    skill_id: team.card.id,
    version: team.card.version,
    ...fields,
    updated_at: new Date().toISOString(),
    entries,
  };

  return { path: EVOLUTIONS, bytes: Buffer.from(`${JSON.stringify(whole, null, 2)}\n`), executable: false };
}

async function packed(db: Db, { hash }: Version): Promise<{ fields: Fields; entries: TeamRecord[] }> {
  const [file] = await filesOf(db, hash, [EVOLUTIONS]);
  const json = file && tryJson(decodeText(file.bytes));
  const { entries, records, ...fields } = fieldsOf(json);

  const named = (entry: Fields) => ({ ...entry, id: clip(textOf(entry.id, idFor(entry)), LONGEST_KEY) });
  return {
    fields,
    entries: itemsOf(Array.isArray(json) ? json : (entries ?? records)).map((entry) =>
      recordOf(named(fieldsOf(entry))),
    ),
  };
}

function idFor(entry: Fields): string {
  return `ev_${createHash('sha256').update(JSON.stringify(entry)).digest('hex').slice(0, 8)}`;
}
