// A message that needs a model while none responds is set aside, so that its conversation goes on, and retried.

import type { Outbox } from '../../outbox/outbox.ts';
import { WORDS } from '../../outbox/wording.ts';
import type { Queue } from '../../store/queue.ts';
import type { Db, Tx } from '../../store/schema.ts';
import { OUTAGE_MINUTES } from '../../tasks/outage.ts';
import { type Message, toMessage } from '../message.ts';

export async function save(
  tx: Tx,
  queue: Queue,
  outbox: Outbox,
  message: Message,
  why: string,
): Promise<void> {
  const { row, origin, address, addressed } = message;

  const waiting = await savedIn(tx).selectAll().where('conversation', '=', origin.conversation).execute();

  await tx.updateTable('inbox').set({ saved_at: Date.now() }).where('id', '=', row).execute();
  await queue.enqueue(tx, { lane: 'saved', subject: row, key: origin.conversation });
  if (!addressed) return;

  const told = waiting.some((other) => toMessage(other).addressed);
  const text = WORDS[origin.language].chat.saved(why, OUTAGE_MINUTES);

  if (told && address.message) await outbox.react(tx, origin, 'thinking');
  else await outbox.post(tx, { origin, purpose: 'notice', message: { text } });
}

export async function countSaved(db: Db): Promise<number> {
  return (await savedIn(db).select('id').execute()).length;
}

function savedIn(db: Db) {
  return db.selectFrom('inbox').where('state', '=', 'pending').where('saved_at', 'is not', null);
}
