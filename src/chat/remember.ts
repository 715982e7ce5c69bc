// What a conversation leaves behind: passages to search, notes about its person, and a summary of its older part.
// The last two cost a model call, and are made in a lane of their own, which no reply waits for.

import type { Redact } from '../config/secrets.ts';
import type { Origin } from '../contracts/task.ts';
import { anyOf, clip } from '../contracts/text.ts';
import { digestOf, readOn, updateDigest } from '../memory/digests.ts';
import { ownNotebook } from '../memory/notebook.ts';
import { nudge } from '../memory/nudge.ts';
import { addPassage } from '../memory/search.ts';
import { summarise, type Write } from '../memory/summary.ts';
import { type Models, ModelsDown } from '../models/models.ts';
import { isMemorable } from '../review/memorable.ts';
import type { Queue, Worker } from '../store/queue.ts';
import type { Db, Tx } from '../store/schema.ts';
import type { Store } from '../store/store.ts';
import type { Decision } from './decision.ts';
import { type Line, latestLines, summaryOf, tokensOf, unsummarised } from './history.ts';
import { wordsOf } from './material.ts';
import { type Message, toMessage } from './message.ts';

const EVERY_TURNS = 8;
/** A short visit is looked at once it is over. */
const AFTER_PAUSE_MS = 10 * 60_000;
const LONG_TURN = 1500;
const MOST_UNREAD = 40;
const LONGEST_READ = 600;

const COMPRESS_FROM = { lines: 28, tokens: 2500 };
const KEPT = { lines: 8, tokens: 1200 };
const COMPRESSED_AT_ONCE = { lines: 200, tokens: 16_000 };
const SUMMARY_TOKENS = 600;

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

  const { read_to } = await digestOf(tx, keyOf(origin));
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
  const { db } = store;

  /** Only a person's own words are read: nothing that was quoted or forwarded, and nothing that an expert claimed. */
  async function takeNotes({ origin, row }: Message, write: Write): Promise<void> {
    const key = keyOf(origin);
    const { read_to } = await digestOf(db, key);
    const rows = await unread(db, origin, read_to)
      .selectAll()
      .orderBy('id', 'desc')
      .limit(MOST_UNREAD)
      .execute();
    if (row <= read_to || !rows[0]) return;

    const last = rows[0].id;
    const claim = async (tx: Tx) => (await isStillThere(tx, row)) && readOn(tx, key, read_to, last);
    const material = rows.reverse().flatMap((each) => clip(redact(toMessage(each).text), LONGEST_READ) || []);

    const book = ownNotebook(origin);
    if (!book || material.length === 0 || !models.available()) await store.transaction(claim);
    else
      await nudge(store, write, {
        book,
        author: origin.author,
        material,
        claim,
        isFit: (text) => isMemorable(text, redact),
      });
  }

  async function compress({ origin, row }: Message, write: Write): Promise<void> {
    const lines = await unsummarised(db, origin, COMPRESSED_AT_ONCE);
    if (lines.length < COMPRESS_FROM.lines && tokensOf(lines) < COMPRESS_FROM.tokens) return;

    // Lines of the same instant go together, since the summary's end is a time.
    const until = latestLines(lines, KEPT)[0]?.at ?? 0;
    const older = lines.filter(({ at }) => at < until);
    const soFar = await summaryOf(db, origin);
    const text = older.map(transcribe).join('\n');

    const summary = text && (await summarise(write, { soFar, text, mostTokens: SUMMARY_TOKENS }));
    if (!summary) return;

    await store.transaction(async (tx) => {
      // A message that was deleted or edited meanwhile must not live on in it.
      const now = (
        await unsummarised(tx, origin, {
          lines: 2 * COMPRESSED_AT_ONCE.lines,
          tokens: Number.POSITIVE_INFINITY,
        })
      ).map(transcribe);
      const unchanged = older.every((line) => line.from !== 'person' || now.includes(transcribe(line)));

      if (unchanged && (await isStillThere(tx, row)))
        await updateDigest(tx, keyOf(origin), { summary: redact(summary), summarised_to: until });
    });
  }

  return {
    lane: 'memory',
    concurrency: 2,
    abandon: async () => {},

    async handle({ subject, signal }) {
      const row = await db
        .selectFrom('inbox')
        .selectAll()
        .where('id', '=', subject)
        .where('state', '=', 'done')
        .executeTakeFirst();
      if (!row) return undefined;

      const message = toMessage(row);
      const write = models.writer({ owner: message.origin }, signal);

      try {
        await takeNotes(message, write);
        if (models.available()) await compress(message, write);
      } catch (error) {
        if (signal.aborted) return { retryInMs: 0 };
        // What is unread stays so, and a later turn brings it up again.
        if (!(error instanceof ModelsDown)) throw error;
      }
      return undefined;
    },
  };
}

function keyOf({ scope, conversation }: Origin) {
  return { scope, subject: conversation };
}

function unread(db: Db, { conversation }: Origin, after: number) {
  return db
    .selectFrom('inbox')
    .where('conversation', '=', conversation)
    .where('id', '>', after)
    .where('state', '=', 'done')
    .where('command', 'is', null);
}

/** Its sender may have asked to be forgotten while the model was writing. */
async function isStillThere(db: Db, row: number): Promise<boolean> {
  return Boolean(
    await db
      .selectFrom('inbox')
      .select('id')
      .where('id', '=', row)
      .where('state', '=', 'done')
      .executeTakeFirst(),
  );
}

function transcribe({ from, who, text, context }: Line): string {
  const speaker = { person: who, bot: 'Bot', task: `Task #${who}` }[from];
  return `${speaker}: ${[context, text].filter(Boolean).join('\n')}`;
}
