import { ownNotebook, readNotebook } from '../../memory/notebook.ts';
import { toText } from '../../memory/notebook-text.ts';
import type { Db } from '../../store/schema.ts';
import { type Schedule, schedulesOf } from '../../tasks/schedules/schedules.ts';
import { summaryOf } from '../history.ts';
import type { Situation } from '../turn/situation.ts';

/** What the main agent knows beyond the latest lines. It is read only for a turn that needs the model. */
export interface Recollection {
  /** `USER.md`, in its owner's DM. */
  person: string;
  summary: string;
  /** The person's own, in this chat. */
  schedules: Schedule[];
  /** This scope holds something that the prompt may not, so a search could help. */
  hasPast: boolean;
}

export async function recollect(
  db: Db,
  { message: { origin, receivedAt }, history }: Situation,
): Promise<Recollection> {
  const book = ownNotebook(origin);
  const oldest = (table: 'passages' | 'notes' | 'consents') =>
    db
      .selectFrom(table)
      .select('created_at')
      .where('scope', '=', origin.scope)
      .orderBy('id')
      .limit(1)
      .executeTakeFirst();

  // In a group, other threads go on beside this one.
  const shownFrom = book ? (history[0]?.at ?? receivedAt) : Number.POSITIVE_INFINITY;
  const passage = await oldest('passages');

  return {
    person: book ? toText(await readNotebook(db, book)) : '',
    summary: await summaryOf(db, origin),
    schedules: await schedulesOf(db)
      .where('scope', '=', origin.scope)
      .where('author', '=', origin.author)
      .execute(),
    hasPast:
      (passage !== undefined && passage.created_at < shownFrom) ||
      ((await oldest('notes')) ?? (await oldest('consents'))) !== undefined,
  };
}
