// Decides whether an event gets in, before it is stored: who sent it, and whether it is within the limits.

import type { Inbound } from '../../contracts/adapter.ts';
import type { Config } from '../../contracts/config.ts';
import { HOUR_MS } from '../../contracts/units.ts';
import type { Phrase } from '../../outbox/wording.ts';
import { fromJson } from '../../store/json.ts';
import type { Owner } from '../../store/owner.ts';
import type { InboxTable, Tx } from '../../store/schema.ts';
import { type Access, admit } from '../access.ts';
import { isRequest } from '../message.ts';
import { codeIn, type Pairing } from './pairing.ts';

/** `answer` is said in place of any turn, and the event's words are not kept. */
type Entrance = 'in' | 'ignored' | { answer: Phrase; state: 'done' | 'refused' };

/** Only a request counts against a person's limit. `control` is a command such as stop, and `aside` is not said to us. */
type Kind = 'request' | 'control' | 'aside';

type Last = Pick<InboxTable, 'state' | 'event' | 'created_at'> | undefined;

const TELL_STRANGER_EVERY_MS = 600_000;
const TELL_FLOODER_EVERY_MS = 60_000;
const DOUBLE_CLICK_MS = 10_000;

export class Gate {
  constructor(
    private readonly access: Access,
    private readonly pairing: Pairing,
    private readonly limits: Config['limits'],
  ) {}

  /** `last` is this person's previous event here. */
  async check(tx: Tx, event: Inbound, owner: Owner, last: Last, kind: Kind): Promise<Entrance> {
    const { address, addressed, text } = event;
    const { messageCharacters, requestsPerHour } = this.limits;
    const now = Date.now();

    const refuse = (answer: Phrase, everyMs = 0): Entrance => {
      const justTold = last?.state === 'refused' && now - last.created_at < everyMs;
      return kind !== 'aside' && !justTold ? { answer, state: 'refused' } : 'ignored';
    };

    if (addressed && (await this.pairing.redeem(tx, address.platform, text, now))) {
      await admit(tx, owner.author, 'admin', 'pairing');
      return { answer: (w) => w.access.paired, state: 'done' };
    }

    if (!(await this.access.roleOf(tx, event))) {
      // In public, an answer would let anyone make the bot post.
      if (!addressed || address.public) return 'ignored';
      if (text.includes('-') && codeIn(text)) return refuse((w) => w.access.wrongCode);
      return refuse((w) => w.access.refused(address.user), TELL_STRANGER_EVERY_MS);
    }

    if (isDoubleClick(event, last, now)) return 'ignored';
    if (text.length > messageCharacters)
      return refuse((w) => w.limit.message(text.length, messageCharacters));

    const limited = kind === 'request' && address.platform !== 'local';
    if (limited && (await requestsSince(tx, owner.author, now - HOUR_MS)) >= requestsPerHour) {
      return refuse((w) => w.limit.requests(requestsPerHour), TELL_FLOODER_EVERY_MS);
    }
    return 'in';
  }
}

function isDoubleClick({ via, text, address }: Inbound, last: Last, now: number): boolean {
  if (via !== 'click' || !last || now - last.created_at > DOUBLE_CLICK_MS) return false;

  const earlier = fromJson(last.event);
  return earlier.via === 'click' && earlier.text === text && earlier.address.message === address.message;
}

async function requestsSince(tx: Tx, author: string, since: number): Promise<number> {
  const { count } = await tx
    .selectFrom('inbox')
    .select(({ fn }) => fn.countAll().as('count'))
    .where('author', '=', author)
    .where('created_at', '>', since)
    .where('state', 'in', ['pending', 'done', 'dropped'])
    .where(isRequest)
    .executeTakeFirstOrThrow();
  return Number(count);
}
