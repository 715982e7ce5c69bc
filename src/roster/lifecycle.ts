// An expert's way from pending through validated to active, and out again. A new version of an expert that
// is in use waits beside it, and goes the same way.

import type { Updateable } from 'kysely';
import { type Phrase, Refusal, type Words } from '../outbox/wording.ts';
import type { ExpertsTable, PacksTable, Tx } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { admissionOf, inspect } from './admission.ts';
import type { Pack } from './pack.ts';
import { putPack } from './pack-store.ts';
import { BUNDLED, type Expert, type Roster, type Version } from './roster.ts';

/** Tries a version out, and gives what stops it from working, if anything does. */
export type Trial = (version: Version) => Promise<Phrase | undefined>;

export class Lifecycle {
  constructor(
    private readonly store: Store,
    private readonly roster: Roster,
    readonly tools: string[],
    private readonly trial: Trial,
  ) {}

  /** Installing gives no traffic and no permission. Returns false if this very version was already there. */
  async install(pack: Pack, actor: string): Promise<boolean> {
    const { hash, card } = pack;
    const old = this.roster.get(card.id);
    if (old?.hash === hash || old?.next === hash) return false;

    const findings = inspect(pack, this.tools);
    const state = admissionOf(findings) === 'quarantine' ? 'quarantined' : 'pending';

    await this.record(card.id, 'install', actor, pack.source, async (tx) => {
      await putPack(tx, pack, findings);

      if (!old) await tx.insertInto('experts').values({ id: card.id, state, hash }).execute();
      else if (old.state === 'active') await setExpert(tx, old, { next_hash: hash });
      else await setExpert(tx, old, { state, hash, next_hash: null, previous_hash: old.hash });
    });
    return true;
  }

  /** Bundled experts start active and granted, and follow the product's upgrades in whatever state they are. */
  async bundle(pack: Pack): Promise<void> {
    const { hash, card } = pack;
    const old = this.roster.get(card.id);
    if (old && (old.hash === hash || !old.bundled)) return;

    await this.record(card.id, 'install', BUNDLED, card.version, async (tx) => {
      await putPack(tx, { ...pack, source: BUNDLED }, inspect(pack, this.tools));
      await setPack(tx, hash, { validated: 1, granted: old?.granted === false ? 0 : 1 });
      await tx
        .insertInto('experts')
        .values({ id: card.id, state: 'active', hash })
        .onConflict((conflict) => conflict.column('id').doUpdateSet({ hash }))
        .execute();
    });
  }

  /** This is also the way out of a quarantine that an admin imposed. */
  async validate(expert: Expert, actor: string): Promise<void> {
    const version = await this.newest(expert);
    refuseAny(version, 'quarantine', (w, found) => w.roster.cannotPass(expert.card.id, found));

    const problem = await this.trial(version);
    if (problem) throw new Refusal((w) => w.roster.failedValidation(expert.card.id, problem(w)));

    await this.record(expert.card.id, 'validate', actor, version.card.version, async (tx) => {
      await setPack(tx, version.hash, { validated: 1 });
      if (expert.state !== 'active') await setExpert(tx, expert, { state: 'validated' });
    });
  }

  async activate(expert: Expert, actor: string): Promise<void> {
    const { id } = expert.card;
    const version = await this.newest(expert);
    refuseAny(version, 'quarantine', (w, found) => w.roster.cannotPass(id, found));

    if (expert.state === 'quarantined') throw new Refusal((w) => w.roster.inQuarantine(id));
    if (!version.granted) refuseAny(version, 'review', (w, found) => w.roster.needsGrant(id, found));
    if (!version.validated) await this.validate(expert, actor);

    const promotion = expert.next ? { hash: expert.next, next_hash: null, previous_hash: expert.hash } : {};
    await this.record(id, 'activate', actor, version.card.version, (tx) =>
      setExpert(tx, expert, { state: 'active', ...promotion }),
    );
  }

  async deactivate(expert: Expert, actor: string): Promise<void> {
    const { id } = expert.card;
    if (expert.state !== 'active')
      throw new Refusal((w) => w.roster.notActive(id, w.expertState[expert.state]));

    await this.record(id, 'deactivate', actor, '', (tx) => setExpert(tx, expert, { state: 'validated' }));
  }

  async grant(expert: Expert, actor: string): Promise<void> {
    const hash = expert.next ?? expert.hash;
    await this.record(expert.card.id, 'grant', actor, hash, (tx) => setPack(tx, hash, { granted: 1 }));
  }

  async revoke({ card }: Expert, actor: string): Promise<void> {
    await this.record(card.id, 'revoke', actor, '', (tx) =>
      tx.updateTable('packs').set({ granted: 0, added: null }).where('expert', '=', card.id).execute(),
    );
  }

  async quarantine(expert: Expert, actor: string, reason: string): Promise<void> {
    await this.record(expert.card.id, 'quarantine', actor, reason, (tx) =>
      setExpert(tx, expert, { state: 'quarantined' }),
    );
  }

  /** Goes back one version. An active expert stays active only if that version was validated. */
  async rollback(expert: Expert, actor: string): Promise<void> {
    const previous = await this.roster.version(expert.previous);
    if (!previous) throw new Refusal((w) => w.roster.noPrevious(expert.card.id));

    const state = previous.validated || expert.state === 'quarantined' ? expert.state : 'pending';
    await this.record(expert.card.id, 'rollback', actor, previous.card.version, (tx) =>
      setExpert(tx, expert, { state, hash: previous.hash, next_hash: null, previous_hash: expert.hash }),
    );
  }

  async remove({ card, bundled }: Expert, actor: string): Promise<void> {
    if (bundled) throw new Refusal((w) => w.roster.bundled(card.id));

    await this.record(card.id, 'remove', actor, '', async (tx) => {
      await tx.deleteFrom('experts').where('id', '=', card.id).execute();
      await tx.deleteFrom('standing').where('expert', '=', card.id).execute();
      await tx.deleteFrom('packs').where('expert', '=', card.id).execute();
    });
  }

  private async newest(expert: Expert): Promise<Version> {
    return (await this.roster.version(expert.next)) ?? expert;
  }

  private async record(
    expert: string,
    action: string,
    actor: string,
    note: string,
    change: (tx: Tx) => Promise<unknown>,
  ) {
    await this.store.transaction(async (tx) => {
      await change(tx);
      await tx.insertInto('audit').values({ expert, action, actor, note, created_at: Date.now() }).execute();
    });
    await this.roster.refresh();
  }
}

function refuseAny(
  { findings }: Version,
  level: 'review' | 'quarantine',
  phrase: (w: Words, found: string) => string,
): void {
  const found = findings.filter((finding) => finding.level === level).map(({ text }) => text);
  if (found.length > 0) throw new Refusal((w) => phrase(w, found.map((text) => text[w.language]).join(' ')));
}

async function setExpert(tx: Tx, { card }: Expert, changes: Updateable<ExpertsTable>): Promise<void> {
  await tx.updateTable('experts').set(changes).where('id', '=', card.id).execute();
}

async function setPack(tx: Tx, hash: string, changes: Updateable<PacksTable>): Promise<void> {
  await tx.updateTable('packs').set(changes).where('hash', '=', hash).execute();
}
