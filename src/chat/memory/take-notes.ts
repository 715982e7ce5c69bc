// Keeps `USER.md` up to date with what its person says in their DM.

import type { Redact } from '../../config/secrets.ts';
import type { Origin } from '../../contracts/task.ts';
import { clip } from '../../contracts/text.ts';
import { conversationKey, digestOf, readOn } from '../../memory/digests.ts';
import { ownNotebook } from '../../memory/notebook.ts';
import { nudge } from '../../memory/nudge.ts';
import type { Write } from '../../models/models.ts';
import { isMemorable } from '../../review/memorable.ts';
import type { Db, Tx } from '../../store/schema.ts';
import type { Store } from '../../store/store.ts';
import { answeredMessage, type Message, toMessage } from '../message.ts';

const MOST_UNREAD = 40;
const LONGEST_READ = 600;

/** Only a person's own words are read: nothing that was quoted or forwarded, and nothing that an expert claimed. */
export async function takeNotes(
  store: Store,
  { origin, row }: Message,
  write: Write | undefined,
  redact: Redact,
): Promise<void> {
  const { db } = store;
  const key = conversationKey(origin);
  const { read_to } = await digestOf(db, key);
  const rows = await unread(db, origin, read_to)
    .selectAll()
    .orderBy('id', 'desc')
    .limit(MOST_UNREAD)
    .execute();
  if (row <= read_to || !rows[0]) return;

  const last = rows[0].id;

  // Its sender may ask to be forgotten while the model is writing.
  const claim = async (tx: Tx) =>
    (await answeredMessage(tx, row)) !== undefined && readOn(tx, key, read_to, last);
  const material = rows.reverse().flatMap((each) => clip(redact(toMessage(each).text), LONGEST_READ) || []);

  const book = ownNotebook(origin);
  if (!book || material.length === 0 || !write) await store.transaction(claim, origin.scope);
  else
    await nudge(store, write, {
      book,
      author: origin.author,
      material,
      claim,
      isFit: (text) => isMemorable(text, redact),
    });
}

export function unread(db: Db, { conversation }: Origin, after: number) {
  return db
    .selectFrom('inbox')
    .where('conversation', '=', conversation)
    .where('id', '>', after)
    .where('state', '=', 'done')
    .where('command', 'is', null);
}
