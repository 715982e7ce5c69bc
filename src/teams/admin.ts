// What can be seen of a team and done to it, in the same words from a chat and from the command line.

import { createHash } from 'node:crypto';
import type { Redact } from '../config/secrets.ts';
import { oneLine } from '../contracts/text.ts';
import { type Phrase, Refusal, type Words } from '../outbox/wording.ts';
import { checkMemorable } from '../review/memorable.ts';
import { audit } from '../roster/audit.ts';
import type { Installer } from '../roster/installer.ts';
import type { Lifecycle } from '../roster/lifecycle.ts';
import { filesOf } from '../roster/pack-store.ts';
import type { Promotion } from '../roster/promotion.ts';
import type { Expert, Roster } from '../roster/roster.ts';
import type { Owner } from '../store/owner.ts';
import type { Store } from '../store/store.ts';
import { GOVERNED_FROM } from './evolution/evolver.ts';
import { rebuild } from './evolution/rebuild.ts';
import { contentIn } from './evolution/record.ts';
import {
  addRecord,
  EVOLUTIONS,
  evolutionsFile,
  openRecordsOf,
  recordsOf,
  type Scored,
  saveRecord,
  scopeOfRecords,
} from './evolution/records.ts';
import { LEAST_SCORE, simplify } from './evolution/simplify.ts';
import { outlineOf } from './outline.ts';
import type { Compiler } from './swarm/compile.ts';

export interface Answer {
  /** For `--json`. */
  data: object;
  phrase: Phrase;
  /** Nothing has changed yet, and this confirms exactly what was shown. */
  code?: string;
}

interface Parts {
  store: Store;
  roster: Roster;
  compiler: Compiler;
  installer: Installer;
  lifecycle: Lifecycle;
  promotion: Promotion;
  redact: Redact;
}

/** `confirm` is a proposal's code, or true for whatever it now is. */
export interface Wishes {
  actor: string;
  confirm?: string | true;
  signal: AbortSignal;
}

export class TeamAdmin {
  constructor(private readonly parts: Parts) {}

  async list(): Promise<Answer> {
    const { store, roster } = this.parts;
    const teams = [];

    for (const team of roster.all.filter(({ card }) => card.roles)) {
      const { id, version, roles = [] } = team.card;
      const records = (await openRecordsOf(store.db, team)).length;
      teams.push({ id, state: team.state, version, roles: roles.map((role) => role.id), records });
    }

    const lines = teams.map(
      ({ id, state, version, roles, records }): Phrase =>
        (w) => {
          const line = `- ${w.team.line(id, version, w.expertState[state], roles.length, records)}`;
          return records >= GOVERNED_FROM ? `${line}\n  ${w.team.proposed(id, records)}` : line;
        },
    );
    return { data: { teams }, phrase: (w) => lines.map((line) => line(w)).join('\n') || w.team.none };
  }

  async show(name: string, signal: AbortSignal): Promise<Answer> {
    const team = this.named(name);
    const { id, version, roles } = team.card;
    const { plan, from, problem } = await this.parts.compiler.planOf(team, signal);

    const phrase: Phrase = (w) =>
      [
        w.team.planOf(id, version, w.team.from[from]),
        problem?.[w.language],
        outlineOf(plan, (by) => this.titleOf(team, by, w), w),
        w.team.bounds(plan.bounds, w.duration),
        plan.acceptance.length > 0 && w.team.gates(plan.acceptance),
      ]
        .filter(Boolean)
        .join('\n\n');
    return { data: { id, version, roles, plan, from, problem: problem?.en }, phrase };
  }

  async records(name: string, scope: string): Promise<Answer> {
    const records = await openRecordsOf(this.parts.store.db, this.named(name), scope);
    return {
      data: { records: records.map(({ entry, score }) => ({ ...entry, score })) },
      phrase: (w) => listOf(records, w) || w.team.noRecords(name),
    };
  }

  /** With an owner it holds for that chat alone. */
  async feedback(name: string, words: string, owner?: Owner): Promise<Answer> {
    const team = this.named(name);
    const [, first = '', rest = ''] = /^(\S+?)[:：]\s*(.+)$/s.exec(words) ?? [];
    const role = team.card.roles?.find(({ id, title }) => [id, title.zh, title.en].includes(first))?.id;
    const content = oneLine(role ? rest : words, 400);

    checkMemorable([{ text: content }], this.parts.redact);
    const lesson = { source: 'user_feedback', context: 'A person said so.', role, content } as const;
    const record = await this.parts.store.transaction(
      (tx) => addRecord(tx, team, lesson, owner),
      scopeOfRecords(team),
    );

    return {
      data: { id: record?.id },
      phrase: (w) => (owner ? w.team.notedHere : w.team.noted)(team.card.id),
    };
  }

  /** An admin may drop any that they can see, and anyone those of their own chat. */
  async drop(name: string, id: string, scope: string, isAdmin: boolean): Promise<Answer> {
    const { store } = this.parts;
    const team = this.named(name);
    const record = (await openRecordsOf(store.db, team, scope)).find(
      (each) => each.id === id && (isAdmin || each.scope),
    );
    if (!record) throw new Refusal((w) => w.team.noRecord(id));

    await store.transaction(
      (tx) => saveRecord(tx, team, { ...record, entry: {} }, { dropped: true }),
      scopeOfRecords(team),
    );
    return { data: { dropped: [id] }, phrase: (w) => w.team.simplified(1) };
  }

  async simplify(name: string, { actor, confirm }: Wishes): Promise<Answer> {
    const { store } = this.parts;
    const team = this.named(name);
    const { dropped, merged } = simplify(await openRecordsOf(store.db, team));

    const gone = [...dropped, ...merged.map(({ record }) => record)];
    const data = { dropped: dropped.map(({ id }) => id), merged: merged.map(({ record }) => record.id) };
    if (gone.length === 0) return { data, phrase: (w) => w.team.alreadySimple(team.card.id) };

    const code = unconfirmed(team, gone, confirm);
    if (code)
      return {
        data,
        code,
        phrase: (w) => `${w.team.wouldSimplify(dropped.length, merged.length)}\n\n${listOf(gone, w)}`,
      };

    await store.transaction(async (tx) => {
      for (const { into } of merged) await saveRecord(tx, team, into);
      for (const record of gone) await saveRecord(tx, team, record, { dropped: true });
      await audit(tx, {
        expert: team.card.id,
        action: 'simplify',
        actor,
        note: gone.map(({ id }) => id).join(', '),
      });
    });
    return { data, phrase: (w) => w.team.simplified(gone.length) };
  }

  async rebuild(name: string, { actor, confirm, signal }: Wishes): Promise<Answer> {
    const { store, roster, compiler, installer, promotion } = this.parts;
    const team = this.named(name);
    const { id } = team.card;
    if (team.next) throw new Refusal((w) => w.team.updateWaits(id));

    const all = await recordsOf(store.db, team);
    const good = all.filter(({ applied, score }) => !applied && score >= LEAST_SCORE);
    const { plan: old } = await compiler.planOf(team, signal);
    const { version, files, plan, roles, applied } = rebuild(
      team.portable,
      await filesOf(store.db, team.hash),
      old,
      good,
    );

    const used = good.filter((record) => applied.includes(record));
    if (used.length === 0) throw new Refusal((w) => w.team.nothingToBuildIn(id));

    const data = {
      id,
      version,
      roles: roles.map((role) => role.id),
      plan,
      applied: used.map((record) => record.id),
    };
    const code = unconfirmed(team, used, confirm);
    const outline: Phrase = (w) => outlineOf(plan, (by) => this.titleOf(team, by, w), w);
    if (code)
      return {
        data,
        code,
        phrase: (w) =>
          [w.team.wouldRebuild(id, version, roles.length), listOf(used, w), outline(w)].join('\n\n'),
      };

    const marked = all.map((record) =>
      used.includes(record) ? { ...record, entry: { ...record.entry, applied: true } } : record,
    );
    const whole = [
      ...files.filter(({ path }) => path !== EVOLUTIONS),
      await evolutionsFile(store.db, team, marked),
    ];
    const pack = await installer.admitMade(whole, `upload:${id}-${version}`, team);
    await installer.store(pack, { actor });

    // What was granted stays so, unless admission has found something that no admin has seen.
    const seen = team.findings.map(({ rule }) => rule);
    const grant =
      team.granted &&
      pack.findings.every(({ level, rule }) => level === 'note' || rule === 'asks' || seen.includes(rule));
    if (team.state === 'active') await promotion.activate(roster.named(id), { actor, grant, explicit: true });

    return { data, phrase: (w) => `${w.team.rebuilt(id, version, roles.length)}\n\n${outline(w)}` };
  }

  async rollback(name: string, { actor }: Wishes): Promise<Answer> {
    await this.parts.lifecycle.rollback(this.named(name), { actor });

    const { id, version } = this.named(name).card;
    return { data: { id, version }, phrase: (w) => w.team.rolledBack(id, version) };
  }

  private named(name: string): Expert {
    const team = this.parts.roster.named(name);
    if (!team.card.roles) throw new Refusal((w) => w.team.isNone(team.card.id));
    return team;
  }

  private titleOf({ card }: Expert, by: string, { language }: Words): string {
    const role = card.roles?.find(({ id }) => id === by);
    return role?.expert ? this.parts.roster.title(role.expert, language) : (role?.title[language] ?? by);
  }
}

/** The proposal's code, unless it has been confirmed. */
function unconfirmed({ hash }: Expert, records: Scored[], confirm: Wishes['confirm']): string | undefined {
  const ids = records.map(({ id }) => id).sort();
  const code = createHash('sha256')
    .update([hash, ...ids].join())
    .digest('hex')
    .slice(0, 6);
  return confirm === true || confirm === code ? undefined : code;
}

function listOf(records: Scored[], { team: w, language }: Words): string {
  return records
    .map((record) => {
      const { id, score, role, action, scope } = record;
      const tags = [score.toFixed(2), role, action === 'SPLIT_ROLE' && action, scope && w.onlyHere].filter(
        Boolean,
      );
      return `- \`${id}\` (${tags.join(', ')}) ${oneLine(contentIn(record, language), 200)}`;
    })
    .join('\n');
}
