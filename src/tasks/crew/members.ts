// The processes that share a store. Each keeps a row fresh, and reads the others'.

import { type Offer, REPORT_EVERY_MS, type Role, SILENT_MS } from '../../contracts/crew.ts';
import { DAY_MS, MINUTE_MS } from '../../contracts/units.ts';
import { fromJson, toJson } from '../../store/json.ts';
import type { Db } from '../../store/schema.ts';
import { OUTAGE_MINUTES } from '../outage.ts';

export interface Identity {
  id: string;
  role: Role;
  host: string;
}

export interface Member extends Identity {
  offer: Offer;
  seenAt: number;
  /** One that is `away` has fallen silent, and is waited for where no other will do. */
  presence: 'up' | 'away' | 'gone';
}

const FORGOTTEN_MS = DAY_MS;

export class Members {
  /** All but this process. */
  others: Member[] = [];
  /** How many of our reports each has let pass without one of its own. */
  private readonly missed = new Map<string, number>();

  constructor(private readonly db: Db) {}

  /** Called at a steady pace, which is the clock: no time counts in which this process was frozen, or the store down. */
  async report(self: Identity, offer: Offer): Promise<void> {
    const row = { ...self, offer: toJson(offer), seen_at: Date.now() };

    await this.db
      .insertInto('crew')
      .values(row)
      .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
      .execute();

    for (const { id } of this.others) this.missed.set(id, (this.missed.get(id) ?? 0) + 1);
    await this.read(self);
  }

  async read(self: Pick<Identity, 'id'>): Promise<void> {
    const now = Date.now();
    const rows = await this.db
      .selectFrom('crew')
      .selectAll()
      .where('id', '!=', self.id)
      .where('seen_at', '>', now - FORGOTTEN_MS)
      .orderBy('id')
      .execute();

    this.others = rows.map(({ offer, seen_at: seenAt, ...identity }) => {
      const { id } = identity;
      if (seenAt !== this.others.find((known) => known.id === id)?.seenAt) this.missed.set(id, 0);

      const isSilent = (this.missed.get(id) ?? 0) * REPORT_EVERY_MS >= SILENT_MS;
      const presence = now - seenAt > OUTAGE_MINUTES * MINUTE_MS ? 'gone' : isSilent ? 'away' : 'up';
      return { ...identity, offer: fromJson(offer), seenAt, presence };
    });
  }

  /** The others still keep its tasks for it a little while, so that a restart loses no workspace. */
  async leave({ id }: Identity): Promise<void> {
    const now = Date.now();

    await this.db
      .updateTable('crew')
      .set({ seen_at: now - SILENT_MS })
      .where('id', '=', id)
      .execute();
    await this.db
      .deleteFrom('crew')
      .where('seen_at', '<', now - FORGOTTEN_MS)
      .execute();
  }
}

/** Those of the other processes that are running, and will stay. It goes by the clock alone, for whoever asks only once. */
export async function runningRoles(db: Db, self: string, now: number): Promise<Role[]> {
  const rows = await db
    .selectFrom('crew')
    .select(['role', 'offer'])
    .where('id', '!=', self)
    .where('seen_at', '>', now - SILENT_MS)
    .execute();
  return rows.filter(({ offer }) => fromJson(offer).lasts).map(({ role }) => role);
}
