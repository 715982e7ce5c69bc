// Standing approvals: acts that an admin has allowed an expert once and for all.

import type { Action } from '../../contracts/tool.ts';
import { audit } from '../../roster/audit.ts';
import type { Db, StandingApprovalsTable, Tx } from '../../store/schema.ts';

export type Standing = Pick<StandingApprovalsTable, 'expert' | 'pattern' | 'detail'>;

/** A wildcard does not reach past the end of a command, or up out of a folder. */
const ONE_PART = '(?:(?!\\.\\./)[^;&|`$<>\\n])*';

export function covers({ pattern, detail }: Standing, action: Action): boolean {
  if (detail !== null) return pattern === action.line && detail === (action.detail ?? '');

  const literal = (text: string) => text.replace(/[.+?^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`^${pattern.split(/\*+/).map(literal).join(ONE_PART)}$`).test(action.line);
}

export function standingApprovals(db: Db, expert?: string) {
  const all = db.selectFrom('standing_approvals').selectAll().orderBy('id');
  return (expert ? all.where('expert', '=', expert) : all).execute();
}

export async function addStanding(tx: Tx, standing: Standing, actor: string): Promise<number> {
  const { id } = await tx
    .insertInto('standing_approvals')
    .values(standing)
    .returning('id')
    .executeTakeFirstOrThrow();

  await audit(tx, {
    expert: standing.expert,
    action: 'give standing approval',
    actor,
    note: standing.pattern,
  });
  return id;
}

/** False if there is none with that id. */
export async function revokeStanding(tx: Tx, id: number, actor: string): Promise<boolean> {
  const gone = await tx
    .deleteFrom('standing_approvals')
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirst();
  if (gone)
    await audit(tx, { expert: gone.expert, action: 'revoke standing approval', actor, note: gone.pattern });
  return gone !== undefined;
}
