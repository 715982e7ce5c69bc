// How far memory has read in a conversation, or in an expert's work for one scope, and a conversation's summary.

import type { Selectable } from 'kysely';
import type { Origin } from '../contracts/task.ts';
import type { Db, DigestsTable } from '../store/schema.ts';

type Digest = Pick<Selectable<DigestsTable>, 'read_to' | 'summary' | 'summarised_to'>;

/** `subject` is a conversation, or a person and an expert. */
interface DigestKey {
  scope: string;
  subject: string;
}

const NONE: Digest = { read_to: 0, summary: '', summarised_to: 0 };

export function conversationKey({ scope, conversation }: Origin): DigestKey {
  return { scope, subject: conversation };
}

export async function digestOf(db: Db, { scope, subject }: DigestKey): Promise<Digest> {
  const row = await db
    .selectFrom('digests')
    .select(['read_to', 'summary', 'summarised_to'])
    .where('scope', '=', scope)
    .where('subject', '=', subject)
    .executeTakeFirst();
  return row ?? NONE;
}

export async function updateDigest(db: Db, key: DigestKey, change: Partial<Digest>): Promise<void> {
  await db
    .insertInto('digests')
    .values({ ...key, ...NONE, ...change })
    .onConflict((conflict) => conflict.columns(['scope', 'subject']).doUpdateSet(change))
    .execute();
}

/** False if another reader was quicker. */
export async function readOn(db: Db, key: DigestKey, from: number, to: number): Promise<boolean> {
  if ((await digestOf(db, key)).read_to !== from) return false;

  await updateDigest(db, key, { read_to: to });
  return true;
}

/** For when words that they may hold have been taken back. They are written anew from what is left. */
export function dropSummaries(db: Db) {
  return db.updateTable('digests').set({ summary: '', summarised_to: 0 });
}
