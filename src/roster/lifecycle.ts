// An expert's way from pending through validated to active, and out again. A new version of an expert that
// is in use waits beside it, and goes the same way. Each change is one transaction with its audit row.

import type { Updateable } from 'kysely';
import type { CardText } from '../contracts/expert.ts';
import { Refusal } from '../outbox/wording.ts';
import { toJson } from '../store/json.ts';
import type { ExpertsTable, PacksTable, Tx } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { audit, type Change } from './audit.ts';
import type { Pack } from './pack.ts';
import { putPack } from './pack-store.ts';
import type { Expert, Roster } from './roster.ts';
import { admissionOf, BUNDLED, standingFindings, type Version } from './version.ts';

/** Who makes a change, and why. */
export type Agent = Pick<Change, 'actor' | 'reason'>;

export class Lifecycle {
  constructor(
    private readonly store: Store,
    private readonly roster: Roster,
  ) {}

  /** Takes a pack that admission has been over. It gets no traffic and no permission. */
  async install(pack: Pack, by: Agent): Promise<void> {
    const { hash, card, findings } = pack;
    const old = this.roster.get(card.id);
    const stopped = admissionOf(findings) === 'quarantine';
    const state = stopped || (old && isHeld(old)) ? 'quarantined' : 'pending';
    const beside = old?.state === 'active' || (stopped && old?.state !== 'quarantined');

    await this.record(card.id, 'install', `${card.version} from ${pack.source}`, by, async (tx) => {
      await putPack(tx, pack);

      if (!old) await tx.insertInto('experts').values({ id: card.id, state, hash }).execute();
      else if (beside) await setExpert(tx, old, { next_hash: hash });
      else await setExpert(tx, old, { state, hash, next_hash: null, previous_hash: old.hash });
    });
  }

  /** Bundled experts start active and granted, and follow the product's upgrades in whatever state they are. */
  async bundle(pack: Pack): Promise<void> {
    const { hash, card } = pack;
    const old = this.roster.get(card.id);
    if (old && (old.hash === hash || !old.bundled)) return;

    await this.record(card.id, 'install', card.version, { actor: BUNDLED }, async (tx) => {
      await putPack(tx, { ...pack, source: BUNDLED });
      await setPack(tx, pack, { validated: 1, granted: old?.granted === false ? 0 : 1 });
      await tx
        .insertInto('experts')
        .values({ id: card.id, state: 'active', hash })
        .onConflict((conflict) => conflict.column('id').doUpdateSet({ hash }))
        .execute();
    });
  }

  /** Validation takes a while. A quarantine or another version that came meanwhile is not undone by it. */
  async validated(expert: Expert, version: Version, by: Agent): Promise<void> {
    await this.record(expert.card.id, 'validate', version.card.version, by, async (tx) => {
      await setPack(tx, version, { validated: 1 });
      if (expert.state !== 'active') await setIfUnchanged(tx, expert, { state: 'validated' });
    });
  }

  async activate(expert: Expert, version: Version, by: Agent): Promise<void> {
    const promotion = expert.next ? { hash: expert.next, next_hash: null, previous_hash: expert.hash } : {};

    await this.record(expert.card.id, 'activate', version.card.version, by, (tx) =>
      setIfUnchanged(tx, expert, { state: 'active', ...promotion }),
    );
  }

  async deactivate(expert: Expert, by: Agent): Promise<void> {
    const { id } = expert.card;
    if (expert.state !== 'active')
      throw new Refusal((w) => w.roster.alreadyOut(id, w.expertState[expert.state]));

    await this.record(id, 'deactivate', '', by, (tx) => setExpert(tx, expert, { state: 'validated' }));
  }

  async grant(version: Version, by: Agent): Promise<void> {
    await this.record(version.card.id, 'grant', version.hash, by, (tx) =>
      setPack(tx, version, { granted: 1 }),
    );
  }

  async revoke({ card }: Expert, by: Agent): Promise<void> {
    await this.record(card.id, 'revoke', '', by, (tx) =>
      tx.updateTable('packs').set({ granted: 0, added: null }).where('expert', '=', card.id).execute(),
    );
  }

  /** A waiver is stored with its version, so the next one has the finding again. `numbers` count from 1. */
  async waive(version: Version, numbers: number[], by: Required<Agent>): Promise<void> {
    const waived = { by: by.actor, reason: by.reason };
    const findings = version.findings.map((finding, at) =>
      numbers.includes(at + 1) ? { ...finding, waived } : finding,
    );
    const rules = numbers.map((number) => findings[number - 1]?.rule).join(', ');

    await this.record(version.card.id, 'waive', `${rules} in ${version.hash}`, by, (tx) =>
      setPack(tx, version, { findings: toJson(findings) }),
    );
  }

  async quarantine(expert: Expert, by: Agent): Promise<void> {
    await this.record(expert.card.id, 'quarantine', '', by, (tx) =>
      setExpert(tx, expert, { state: 'quarantined' }),
    );
  }

  /** Drops a version that is waiting, or else goes back one. An active expert stays so only if that one was validated. */
  async rollback(expert: Expert, by: Agent): Promise<void> {
    const { id } = expert.card;
    const previous = await this.roster.version(expert.previous);

    if (expert.next)
      return this.record(id, 'drop update', expert.next, by, (tx) =>
        setExpert(tx, expert, { next_hash: null }),
      );
    if (!previous) throw new Refusal((w) => w.roster.noPrevious(id));

    if (standingFindings(previous, 'quarantine').length > 0)
      throw new Refusal((w) => w.roster.previousStopped(id));

    const proven = expert.state === 'active' ? 'active' : 'validated';
    const state = isHeld(expert) ? 'quarantined' : previous.validated ? proven : 'pending';
    await this.record(id, 'rollback', previous.card.version, by, (tx) =>
      setExpert(tx, expert, { state, hash: previous.hash, previous_hash: expert.hash }),
    );
  }

  async remove({ card, bundled }: Expert, by: Agent): Promise<void> {
    if (bundled) throw new Refusal((w) => w.roster.bundled(card.id));

    await this.record(card.id, 'remove', '', by, async (tx) => {
      await tx.deleteFrom('experts').where('id', '=', card.id).execute();
      await tx.deleteFrom('standing_approvals').where('expert', '=', card.id).execute();
      await tx.deleteFrom('routing_examples').where('expert', '=', card.id).execute();
      await tx.deleteFrom('team_records').where('team', '=', card.id).execute();
      await tx.deleteFrom('packs').where('expert', '=', card.id).execute();
    });
  }

  /** Edits belong to the expert, and outlast its updates. */
  async edit(expert: Expert, edits: CardText, field: string, by: Agent): Promise<void> {
    await this.record(expert.card.id, 'edit', field, by, (tx) =>
      setExpert(tx, expert, { edits: toJson(edits) }),
    );
  }

  async complete(version: Version, completion: CardText): Promise<void> {
    await this.record(
      version.card.id,
      'complete card',
      Object.keys(completion).join(', '),
      { actor: 'model' },
      (tx) => setPack(tx, version, { completion: toJson(completion) }),
    );
  }

  private async record(
    expert: string,
    action: string,
    note: string,
    { actor, reason }: Agent,
    change: (tx: Tx) => Promise<unknown>,
  ) {
    await this.store.transaction(async (tx) => {
      await change(tx);
      await audit(tx, { expert, action, note, actor, reason });
    });
    await this.roster.refresh();
  }
}

/** An admin's quarantine, which no new or old version lifts. Only validation does. */
function isHeld(expert: Expert): boolean {
  return expert.state === 'quarantined' && standingFindings(expert, 'quarantine').length === 0;
}

async function setExpert(tx: Tx, { card }: Expert, changes: Updateable<ExpertsTable>): Promise<void> {
  await tx.updateTable('experts').set(changes).where('id', '=', card.id).execute();
}

async function setIfUnchanged(tx: Tx, expert: Expert, changes: Updateable<ExpertsTable>): Promise<void> {
  const now = await tx.selectFrom('experts').selectAll().where('id', '=', expert.card.id).executeTakeFirst();
  const same = now?.state === expert.state && now.hash === expert.hash && now.next_hash === expert.next;

  if (!same) throw new Refusal((w) => w.roster.changedMeanwhile(expert.card.id));
  await setExpert(tx, expert, changes);
}

async function setPack(tx: Tx, { hash }: { hash: string }, changes: Updateable<PacksTable>): Promise<void> {
  await tx.updateTable('packs').set(changes).where('hash', '=', hash).execute();
}
