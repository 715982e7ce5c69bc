// The way in. An adapter acknowledges an event only after it is committed here, so this does no more than
// decide whether it is for us, and which queue it joins.

import type { Amendment, Inbound } from '../../contracts/adapter.ts';
import { type Language, languageOf } from '../../contracts/text.ts';
import type { Outbox } from '../../outbox/outbox.ts';
import { WORDS } from '../../outbox/wording.ts';
import { toJson } from '../../store/json.ts';
import { type Owner, ownedBy } from '../../store/owner.ts';
import type { Tx } from '../../store/schema.ts';
import type { Store } from '../../store/store.ts';
import type { Command } from '../commands/command.ts';
import { parseCommand, withoutPrefix } from '../commands/parse.ts';
import { toMessage } from '../message.ts';
import { placeOf } from '../threads.ts';
import { amend, UNSAID } from './amend.ts';
import type { Gate } from './gate.ts';
import { codeIn } from './pairing.ts';
import { rulingIn } from './rulings.ts';

export class Inbox {
  constructor(
    private readonly store: Store,
    private readonly outbox: Outbox,
    private readonly gate: Gate,
    private readonly commands: Command[],
  ) {}

  /** Returns the event's row, or undefined for one that is not for us. A redelivery gets the first row. */
  receive(raw: Inbound, usualLanguage: Language): Promise<number | undefined> {
    const { platform, chat, user } = raw.address;
    const owner = { scope: `${platform}:${chat}`, author: `${platform}:${user}` };

    const typed = parseCommand(raw, this.commands);
    const event = {
      ...raw,
      text: withoutPrefix(raw.text),
      addressed: raw.addressed || typed?.form === 'bang',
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
      const command = typed ?? (await rulingIn(tx, event, { ...owner, conversation }));
      const control =
        command !== undefined && !this.commands.find(({ name }) => name === command.name)?.startsWork;

      const state = stateOf(event, followed, command !== undefined);
      if (!state) return undefined;

      const last = await lastFrom(tx, owner);
      const entrance = await this.gate.check(
        tx,
        event,
        owner,
        last,
        state !== 'pending' ? 'aside' : control ? 'control' : 'request',
      );
      if (entrance === 'ignored') return undefined;

      const prose = command?.prose ?? (/\d|-/.test(event.text) && codeIn(event.text) ? '' : event.text);
      const guess = /\p{sc=Han}/u.test(event.text) ? 'zh' : usualLanguage;
      const language = languageOf(prose) ?? last?.language ?? guess;

      const row = await tx
        .insertInto('inbox')
        .values({
          ...ownedBy(owner),
          platform,
          event_id: event.id,
          message_id: event.via === 'message' ? event.address.message : undefined,
          conversation,
          language,
          event: toJson(entrance === 'in' ? event : { ...event, ...UNSAID }),
          command: command?.name,
          state: entrance !== 'in' ? entrance.state : state,
        })
        .returningAll()
        .executeTakeFirstOrThrow();

      if (entrance !== 'in') {
        const message = { text: entrance.answer(WORDS[language]), private: true };
        await this.outbox.post(tx, { origin: toMessage(row).origin, purpose: 'notice', message });
      } else if (command) {
        await this.store.queue.enqueue(tx, { lane: 'command', subject: row.id });
      } else if (state === 'pending') {
        await this.store.queue.enqueue(tx, { lane: 'turn', subject: row.id, key: conversation });
      }
      return row.id;
    }, owner.scope);
  }

  amend(amendment: Amendment): Promise<void> {
    return this.store.transaction((tx) => amend(tx, amendment), `${amendment.platform}:${amendment.chat}`);
  }
}

/** The state that an event is stored in, or undefined if it is none of our business. */
function stateOf({ addressed, mentions, text, unreadable }: Inbound, followed: boolean, isCommand: boolean) {
  if (addressed) return 'pending';
  if (followed) return mentions.length > 0 && !isCommand ? 'aside' : 'pending';

  // A picture or a file cannot mention the bot, so it is held for a mention that may follow.
  return text || unreadable ? undefined : 'held';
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
