// The way in. An adapter acknowledges an event only after `receive` has committed it, so this does no more
// than decide whether it is for us, who sent it and which queue it joins.

import type { Inbound } from '../contracts/adapter.ts';
import { type Language, languageOf } from '../contracts/text.ts';
import type { Outbox } from '../outbox/outbox.ts';
import { WORDS } from '../outbox/wording.ts';
import { fromJson, toJson } from '../store/json.ts';
import { type Owner, ownedBy } from '../store/owner.ts';
import type { InboxTable, Tx } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import { type Access, admit } from './access.ts';
import type { Command } from './commands/command.ts';
import { parseCommand, withoutPrefix } from './commands/parse.ts';
import { type Message, toMessage } from './message.ts';
import { codeIn, type Pairing } from './pairing.ts';
import { placeOf } from './threads.ts';

const REFUSE_AGAIN_AFTER_MS = 600_000;
const DOUBLE_CLICK_MS = 10_000;

export class Inbox {
  constructor(
    private readonly store: Store,
    private readonly outbox: Outbox,
    private readonly access: Access,
    private readonly pairing: Pairing,
    private readonly commands: Command[],
  ) {}

  /** Returns the event's row, or undefined for one that is not for us. A redelivery gets the first row. */
  receive(raw: Inbound, usualLanguage: Language): Promise<number | undefined> {
    const { platform, chat, user } = raw.address;
    const owner = { scope: `${platform}:${chat}`, author: `${platform}:${user}` };

    const command = parseCommand(raw, this.commands);
    const event = {
      ...raw,
      text: withoutPrefix(raw.text),
      addressed: raw.addressed || command?.form === 'bang',
    };

    return this.store.transaction(async (tx) => {
      const known = await tx
        .selectFrom('inbox')
        .select('id')
        .where('platform', '=', platform)
        .where('event_id', '=', event.id)
        .executeTakeFirst();
      if (known) return known.id;

      const { conversation, followed } = await placeOf(tx, owner.scope, event);
      if (!event.addressed && !followed) return undefined;

      const paired = event.addressed && this.pairing.redeem(platform, event.text, Date.now());
      if (paired) await admit(tx, owner.author, 'admin', 'pairing');

      const admitted = await this.access.roleOf(tx, event);
      const last = await lastFrom(tx, owner);
      const wrongCode = !admitted && /\w-\w/.test(event.text) && codeIn(event.text) !== undefined;
      const justRefused = last?.state === 'refused' && Date.now() - last.created_at < REFUSE_AGAIN_AFTER_MS;

      if (!admitted && (!event.addressed || (justRefused && !wrongCode))) return undefined;
      if (last && isDoubleClick(event, last)) return undefined;

      const written = paired || wrongCode ? undefined : languageOf(command ? command.prose : event.text);
      const language = written ?? last?.language ?? usualLanguage;
      const state: InboxTable['state'] = !admitted ? 'refused' : paired ? 'done' : 'pending';

      const row = await tx
        .insertInto('inbox')
        .values({
          ...ownedBy(owner),
          platform,
          event_id: event.id,
          message_id: event.via === 'message' ? event.address.message : undefined,
          conversation,
          language,
          // Neither a stranger's words nor the pairing code are kept.
          event: toJson(state === 'pending' ? event : { ...event, text: '', attachments: [] }),
          command: paired ? 'pair' : command?.name,
          state,
        })
        .returningAll()
        .executeTakeFirstOrThrow();

      const w = WORDS[language].access;
      if (paired) await this.tell(tx, toMessage(row), w.paired);
      else if (!admitted) await this.tell(tx, toMessage(row), wrongCode ? w.wrongCode : w.refused(user));
      else if (command) await this.store.queue.enqueue(tx, { lane: 'command', subject: row.id });
      else await this.store.queue.enqueue(tx, { lane: 'turn', subject: row.id, key: conversation });
      return row.id;
    });
  }

  private tell(tx: Tx, { origin }: Message, text: string): Promise<void> {
    return this.outbox.post(tx, { origin, purpose: 'notice', message: { text, private: true } });
  }
}

function lastFrom(tx: Tx, { scope, author }: Owner) {
  return tx
    .selectFrom('inbox')
    .select(['language', 'state', 'event', 'created_at'])
    .where('scope', '=', scope)
    .where('author', '=', author)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
}

function isDoubleClick(
  { via, text, address }: Inbound,
  last: Pick<InboxTable, 'event' | 'created_at'>,
): boolean {
  if (via !== 'click' || Date.now() - last.created_at > DOUBLE_CLICK_MS) return false;

  const earlier = fromJson(last.event);
  return earlier.via === 'click' && earlier.text === text && earlier.address.message === address.message;
}
