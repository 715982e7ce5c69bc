// What has been said in a conversation since its last `new`. It is read from the inbox and the outbox, so
// it cannot drift from what people saw.

import type { Inbound } from '../contracts/adapter.ts';
import type { Origin } from '../contracts/task.ts';
import { clip } from '../contracts/text.ts';
import { digestOf } from '../memory/digests.ts';
import { tokensIn } from '../models/tokens.ts';
import { fromJson } from '../store/json.ts';
import type { Db } from '../store/schema.ts';
import { contextOf, wordsOf } from './material.ts';
import type { Message } from './message.ts';

export interface Line {
  /** `task` is what the gateway posted about a task, an expert's own words included. */
  from: 'person' | 'bot' | 'task';
  /** The person's name or id, or the task's number. */
  who: string;
  text: string;
  /** What a person's message quoted, forwarded or came after. */
  context?: string;
  at: number;
}

interface Bound {
  lines: number;
  tokens: number;
}

/** It holds even where no summary can be had. */
const IN_A_PROMPT: Bound = { lines: 48, tokens: 6000 };
const LONGEST_LINE = 2000;

/** When the conversation last began afresh. */
export async function beginningOf(db: Db, conversation: string): Promise<number> {
  const last = await db
    .selectFrom('inbox')
    .select('created_at')
    .where('conversation', '=', conversation)
    .where('command', '=', 'new')
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return last?.created_at ?? 0;
}

/** Oldest first, without the message itself, and without what the conversation's summary stands in for. */
export async function historyBefore(db: Db, { row, origin, address, sender }: Message): Promise<Line[]> {
  const lines = await unsummarised(db, origin, IN_A_PROMPT, row);

  // A name is not looked up for every message, and one person must not seem to be two.
  return lines.map((line) => (sender && line.who === address.user ? { ...line, who: sender } : line));
}

/** A summary ends with its conversation, at `new`. */
export async function summaryOf(db: Db, { scope, conversation }: Origin): Promise<string> {
  const { summary, summarised_to } = await digestOf(db, { scope, subject: conversation });
  return summary && summarised_to > (await beginningOf(db, conversation)) ? summary : '';
}

/** Commands and their answers are left out. */
export async function unsummarised(
  db: Db,
  { scope, conversation }: Origin,
  bound: Bound,
  row = Number.MAX_SAFE_INTEGER,
): Promise<Line[]> {
  const { summarised_to } = await digestOf(db, { scope, subject: conversation });
  const since = Math.max(await beginningOf(db, conversation), summarised_to);

  const heard = await db
    .selectFrom('inbox')
    .select(['event', 'created_at'])
    .where('conversation', '=', conversation)
    .where('id', '<', row)
    .where('created_at', '>=', since)
    .where('state', 'in', ['done', 'aside'])
    .where('command', 'is', null)
    .orderBy('id', 'desc')
    .limit(bound.lines)
    .execute();

  const said = await db
    .selectFrom('outbox')
    .select(['content', 'task_id', 'created_at'])
    .where('conversation', '=', conversation)
    .where('created_at', '>=', since)
    .where('purpose', 'not in', ['notice', 'preview'])
    .orderBy('id', 'desc')
    .limit(bound.lines)
    .execute();

  const lines: Line[] = [
    ...heard.reverse().map(({ event, created_at }) => lineOf(fromJson(event), created_at, LONGEST_LINE)),
    ...said.reverse().flatMap(({ content, task_id, created_at }): Line[] => {
      const posted = fromJson(content);
      if (posted.kind !== 'message') return [];

      const text = [clip(posted.message.text, LONGEST_LINE), posted.message.footer]
        .filter(Boolean)
        .join('\n');
      return [{ from: task_id ? 'task' : 'bot', who: String(task_id ?? ''), text, at: created_at }];
    }),
  ];

  return latestLines(
    lines.sort((a, b) => a.at - b.at),
    bound,
  );
}

/** The last exchange is among them, whatever its size. */
export function latestLines(lines: Line[], bound: Bound): Line[] {
  const latest = lines.slice(-bound.lines);
  let room = bound.tokens;

  const overflow = latest.findLastIndex((line) => {
    room -= tokensOf([line]);
    return room < 0;
  });
  return latest.slice(Math.min(overflow + 1, Math.max(latest.length - 2, 0)));
}

export function tokensOf(lines: Line[]): number {
  return lines.reduce((sum, { text, context = '' }) => sum + tokensIn(text) + tokensIn(context), 0);
}

export function lineOf(event: Inbound, at: number, longest = Number.POSITIVE_INFINITY): Line {
  const who = event.sender ?? event.address.user;
  return { from: 'person', who, text: clip(wordsOf(event), longest), context: contextOf(event), at };
}

/** The main agent has just asked something, so the next words may be only the answer. */
export function endsInQuestion(history: Line[]): boolean {
  const last = history.at(-1);
  return last?.from === 'bot' && /[?？]\W*$/.test(last.text);
}

/** The last few lines, as the background of a brief that no model wrote. */
export function recap(history: Line[]): string {
  const lines = history
    .slice(-6)
    .flatMap(({ from, text, context }) => [
      context,
      text && `${from === 'person' ? 'Person' : 'Bot'}: ${clip(text, 500)}`,
    ])
    .filter(Boolean);
  return lines.length > 0 ? `Earlier in the conversation:\n${lines.join('\n')}` : '';
}
