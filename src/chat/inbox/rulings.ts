// Typed approvals and denials. Their words are ordinary ones, so what they are said to decides what they mean.

import type { Inbound } from '../../contracts/adapter.ts';
import type { Origin } from '../../contracts/task.ts';
import type { Db } from '../../store/schema.ts';
import { type Ask, asksOfTask, isDecision, loadAsk } from '../../tasks/asks/asks.ts';
import type { Parsed } from '../commands/parse.ts';
import type { Message } from '../message.ts';
import { knownMessage } from '../threads.ts';

type Speaker = Pick<Origin, 'scope' | 'conversation' | 'author'>;

const CLOCK_SKEW_MS = 2000;

/** "Yes" and "ok" answer too many things to stand for an approval. */
const RULINGS = [
  { name: 'approve', shape: /^(?:approved?|同意|批准|授权)\s*(?:#?(\d{1,9})\s*(always|总是)?)?$/i },
  { name: 'deny', shape: /^(?:deny|denied|reject|拒绝|不同意|不批准)\s*(?:#?(\d{1,9})(?:[\s,:]+(.+))?)?$/is },
];

export function parseRuling({ text, mentions }: Inbound): Parsed | undefined {
  const words = text
    .normalize('NFKC')
    .trim()
    .replace(/[.。!]+$/, '');

  for (const { name, shape } of mentions.length > 0 ? [] : RULINGS) {
    const args = shape.exec(words)?.slice(1).filter(Boolean).join(' ');
    if (args !== undefined) return { name, args, form: 'word', prose: text };
  }
  return undefined;
}

/** The ruling in a message, if there is something for it to rule on. "Reject 3 of these" is a request. */
export async function rulingIn(db: Db, event: Inbound, speaker: Speaker): Promise<Parsed | undefined> {
  const ruling = parseRuling(event);
  if (!ruling || /^\d+$/.test(ruling.args)) return ruling;

  const asks = ruling.args
    ? (await asksOfTask(db, Number.parseInt(ruling.args, 10))).filter(({ state }) => state === 'open')
    : (await asksMeant(db, event, speaker)).asks;
  return asks.some(isDecision) ? ruling : undefined;
}

/** Words can rule only on what was there when they were written, which for a polled message is well before it came. */
export function cameBefore({ createdAt }: Ask, { polled, sentAt, receivedAt }: Message): boolean {
  return createdAt <= receivedAt && !(polled && sentAt && createdAt > sentAt + CLOCK_SKEW_MS);
}

/** What a ruling with no number may be about. It is `plain` only if nothing else could be meant. */
export async function asksMeant(
  db: Db,
  { quotes, address }: Inbound,
  { scope, conversation, author }: Speaker,
): Promise<{ asks: Ask[]; plain: boolean }> {
  // A DM that the bot began is stored under the person, until the platform's own id for it is known.
  const scopes = address.direct ? [scope, author] : [scope];

  for (const id of [quotes, address.direct ? address.thread : undefined]) {
    const posts = await Promise.all(scopes.map((each) => knownMessage(db, each, id)));
    const post = posts.find(Boolean);
    const ask = post?.ask_id && (await loadAsk(db, post.ask_id));

    if (ask) return { asks: [ask], plain: true };
    if (post?.task_id) return { asks: (await asksOfTask(db, post.task_id)).slice(0, 1), plain: true };
  }

  const said = await db
    .selectFrom('outbox')
    .leftJoin('asks', 'asks.id', 'outbox.ask_id')
    .select(['ask_id', 'outbox.task_id'])
    .where('conversation', 'in', address.direct ? [conversation, author] : [conversation])
    .where(({ eb, or }) => or([eb('asks.state', '=', 'open'), eb('purpose', '=', 'reply')]))
    .orderBy('outbox.id', 'desc')
    .limit(100)
    .execute();

  const ids = [...new Set(said.flatMap(({ ask_id }) => ask_id ?? []))];
  const asks = (await Promise.all(ids.map((id) => loadAsk(db, id)))).flatMap((ask) => ask ?? []);

  // Word of how the same task stands raises nothing else to agree to.
  const latest = said.find(({ ask_id, task_id }) => ask_id || task_id !== asks[0]?.task);
  return { asks, plain: asks.length === 1 && Boolean(latest?.ask_id) };
}
