// Puts experts straight into a temporary home. They skip admission, so this is for no other store.

import { createHash } from 'node:crypto';
import { audit } from '../roster/audit.ts';
import { type Pack, type PackFile, readPack } from '../roster/pack.ts';
import { putPack } from '../roster/pack-store.ts';
import type { Routable } from '../routing/router.ts';
import type { Store } from '../store/store.ts';

const SOURCE = 'evaluation';

export function packOf(id: string, instructions: string, others: PackFile[] = []): Pack {
  const file = (path: string, text: string) => ({ path, bytes: Buffer.from(text), executable: false });
  const skill = `---\nname: ${id}\ndescription: Takes any request.\n---\n${instructions}`;

  return readPack([file('SKILL.md', skill), file('expert.yaml', 'version: 1.0.0'), ...others], SOURCE);
}

/** Packs with no files, which can be routed to but not run. */
export function packsOf(cards: Routable[]): Pack[] {
  const blank = packOf('blank', '');

  return cards.map(({ id, description, examples, triggers = [] }) => ({
    ...blank,
    hash: createHash('sha256').update(id).digest('hex'),
    card: { ...blank.card, id, title: { zh: id, en: id }, description, examples, triggers },
    files: [],
  }));
}

/** Makes these the only active experts. */
export function serveOnly(store: Store, packs: Pack[]): Promise<void> {
  return store.transaction(async (tx) => {
    const others = await tx.updateTable('experts').set({ state: 'validated' }).returning('id').execute();
    for (const { id } of others)
      await audit(tx, { expert: id, action: 'deactivate', actor: SOURCE, note: '' });

    for (const pack of packs) {
      const row = { id: pack.card.id, state: 'active', hash: pack.hash, edits: null } as const;

      await putPack(tx, pack);
      await tx
        .insertInto('experts')
        .values(row)
        .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
        .execute();
      await audit(tx, { expert: row.id, action: 'activate', actor: SOURCE, note: '' });
    }
  });
}
