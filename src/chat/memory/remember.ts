// What a conversation leaves behind: passages to search, notes about its person, and a summary of its older part.
// The last two cost a model call, and are made in a lane of their own, which no reply waits for.

import type { Redact } from '../../config/secrets.ts';
import { anyOf } from '../../contracts/text.ts';
import { MINUTE_MS } from '../../contracts/units.ts';
import { conversationKey, digestOf } from '../../memory/digests.ts';
import { addPassage } from '../../memory/search.ts';
import { type Models, ModelsDown } from '../../models/models.ts';
import type { Queue, Worker } from '../../store/queue.ts';
import type { Tx } from '../../store/schema.ts';
import type { Store } from '../../store/store.ts';
import type { Decision } from '../decision.ts';
import { wordsOf } from '../material.ts';
import { answeredMessage, type Message } from '../message.ts';
import { compress } from './compress.ts';
import { takeNotes, unread } from './take-notes.ts';

const EVERY_TURNS = 8;
/** A short visit is looked at once it is over. */
const AFTER_PAUSE_MS = 10 * MINUTE_MS;
const LONG_TURN = 1500;

const ABOUT_ONESELF = anyOf(
  /\b(my name is|call me|i(['’]m| am) an?|i (work|live|prefer|moved)|from now on|forget (that|what|my))\b/,
  /我(叫|是|住|负责|喜欢|习惯|搬)|叫我|以后|今后|忘[掉了记]/,
);

/** Runs in the transaction that answers a turn. */
export async function remember(tx: Tx, queue: Queue, message: Message, decision: Decision): Promise<void> {
  const { row, origin, address, text } = message;
  const answer = decision.do === 'reply' && !decision.about ? decision.text : '';

  await addPassage(tx, origin, { kind: 'said', text: wordsOf(message), inbox_id: row });
  await addPassage(tx, origin, { kind: 'answer', text: answer, inbox_id: row });

  const { read_to } = await digestOf(tx, conversationKey(origin));
  const { count } = await unread(tx, origin, read_to)
    .select(({ fn }) => fn.countAll().as('count'))
    .executeTakeFirstOrThrow();

  const isDue = Number(count) % EVERY_TURNS === 0 || text.length + answer.length > LONG_TURN;
  if (isDue || (address.direct && ABOUT_ONESELF.test(text)))
    await queue.enqueue(tx, { lane: 'memory', subject: row, key: origin.conversation });
  else if (address.direct && Number(count) === 1)
    await queue.enqueue(tx, { lane: 'memory', subject: row, delayMs: AFTER_PAUSE_MS });
}

export function rememberer(store: Store, models: Models, redact: Redact): Worker {
  return {
    lane: 'memory',
    concurrency: 2,
    abandon: async () => {},

    async handle({ subject, signal }) {
      const message = await answeredMessage(store.db, subject);
      if (!message) return undefined;

      const write = models.available() ? models.writer({ owner: message.origin }, signal) : undefined;

      try {
        await takeNotes(store, message, write, redact);
        if (write) await compress(store, message, write, redact);
      } catch (error) {
        if (signal.aborted) return { retryInMs: 0 };
        // What is unread stays so, and a later turn brings it up again.
        if (!(error instanceof ModelsDown)) throw error;
      }
      return undefined;
    },
  };
}
