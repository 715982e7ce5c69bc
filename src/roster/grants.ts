// Permissions that an admin adds to one version of an expert, beyond those that it asked for.

import type { Permissions } from '../contracts/expert.ts';
import type { Need } from '../contracts/tool.ts';
import { Refusal } from '../outbox/wording.ts';
import { fromJson, toJson } from '../store/json.ts';
import type { Tx } from '../store/schema.ts';
import { audit } from './audit.ts';

export function widened(permissions: Permissions, need: Need): Permissions {
  if (need.permission === 'shell') return { ...permissions, shell: true };
  return { ...permissions, [need.permission]: [...permissions[need.permission], need.value] };
}

export async function widen(tx: Tx, hash: string | null, need: Need, actor: string): Promise<void> {
  const pack = await tx
    .selectFrom('packs')
    .select(['expert', 'added'])
    .where('hash', '=', hash)
    .executeTakeFirst();
  if (!pack) throw new Refusal((w) => w.ask.nothingWaits);

  const added = toJson([...(pack.added ? fromJson(pack.added) : []), need]);
  const note = Object.values(need).join(': ');

  await tx.updateTable('packs').set({ added }).where('hash', '=', hash).execute();
  await audit(tx, { expert: pack.expert, action: 'grant', actor, note });
}
