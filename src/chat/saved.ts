// A message that needs a model while none responds is set aside, so that its conversation goes on, and retried.

import type { Outbox } from '../outbox/outbox.ts';
import { WORDS } from '../outbox/wording.ts';
import type { Queue } from '../store/queue.ts';
import type { Tx } from '../store/schema.ts';
import { OUTAGE_MINUTES } from '../tasks/outage.ts';
import type { Message } from './message.ts';

export async function save(
  tx: Tx,
  queue: Queue,
  outbox: Outbox,
  { row, origin }: Message,
  why: string,
): Promise<void> {
  const told = await tx
    .selectFrom('inbox')
    .select('id')
    .where('conversation', '=', origin.conversation)
    .where('state', '=', 'pending')
    .where('saved_at', 'is not', null)
    .limit(1)
    .executeTakeFirst();

  await tx.updateTable('inbox').set({ saved_at: Date.now() }).where('id', '=', row).execute();
  await queue.enqueue(tx, { lane: 'saved', subject: row, key: origin.conversation });

  const text = WORDS[origin.language].chat.saved(why, OUTAGE_MINUTES);
  if (told && origin.address?.message) await outbox.react(tx, origin, 'thinking');
  else await outbox.post(tx, { origin, purpose: 'notice', message: { text } });
}
