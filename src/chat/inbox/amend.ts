// An edit changes what the conversation remembers. A deletion erases it, and calls off its turn if that is still to come.

import { isDeepStrictEqual } from 'node:util';
import type { Amendment, Inbound } from '../../contracts/adapter.ts';
import { dropSummaries } from '../../memory/digests.ts';
import { addPassage } from '../../memory/search.ts';
import { fromJson, toJson } from '../../store/json.ts';
import type { Tx } from '../../store/schema.ts';
import { HELD_FOR_MS } from '../turn/reader.ts';

export const UNSAID = { text: '', attachments: [], context: [] };

export async function amend(tx: Tx, { platform, chat, message, text }: Amendment): Promise<void> {
  const scope = `${platform}:${chat}`;
  const row = await tx
    .selectFrom('inbox')
    .selectAll()
    .where('scope', '=', scope)
    .where('message_id', '=', message)
    .executeTakeFirst();
  if (!row || row.state === 'refused' || row.state === 'dropped') return;

  const event = fromJson(row.event);
  const rewrite = (id: number, changed: Inbound) =>
    tx
      .updateTable('inbox')
      .set({ event: toJson(changed) })
      .where('id', '=', id);

  if (text === event.text) return;
  await dropSummaries(tx)
    .where('scope', '=', scope)
    .where('subject', '=', row.conversation)
    .where('summarised_to', '>', row.created_at)
    .execute();

  const said = await tx
    .deleteFrom('passages')
    .where('inbox_id', '=', row.id)
    .where('kind', '=', 'said')
    .returning('id')
    .execute();
  if (text && said.length > 0) await addPassage(tx, row, { kind: 'said', text, inbox_id: row.id });

  if (text !== undefined) {
    if (!row.command) await rewrite(row.id, { ...event, text }).execute();
    return;
  }

  await rewrite(row.id, { ...event, ...UNSAID })
    .set({ state: row.state === 'done' ? 'done' : 'dropped' })
    .execute();
  if (row.state !== 'merged') return;

  // Its files and bundles were copied into the rest of its burst.
  const burst = await tx
    .selectFrom('inbox')
    .select(['id', 'event'])
    .where('scope', '=', scope)
    .where('author', '=', row.author)
    .where('created_at', '>=', row.created_at - HELD_FOR_MS)
    .where('created_at', '<=', row.created_at + HELD_FOR_MS)
    .execute();

  for (const other of burst) {
    const whole = fromJson(other.event);
    const attachments = without(whole.attachments, event.attachments);
    await rewrite(other.id, {
      ...whole,
      attachments,
      context: without(whole.context, event.context),
    }).execute();
  }
}

function without<Item>(items: Item[] = [], removed: Item[] = []): Item[] {
  return items.filter((item) => !removed.some((other) => isDeepStrictEqual(item, other)));
}
