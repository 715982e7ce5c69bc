// What has been said in a conversation since its last `new`. It is read from the inbox and the outbox, so
// it cannot drift from what people saw.

import { clip } from '../contracts/text.ts';
import { fromJson } from '../store/json.ts';
import type { Db } from '../store/schema.ts';
import type { Message } from './message.ts';

export interface Line {
  /** `task` is what the gateway posted about a task, an expert's own words included. */
  from: 'person' | 'bot' | 'task';
  /** The person's id, or the task's number. */
  who: string;
  text: string;
  at: number;
}

const MOST_LINES = 24;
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

/** Oldest first, without the message itself. Commands and their answers are left out. */
export async function historyBefore(db: Db, { row, origin: { conversation } }: Message): Promise<Line[]> {
  const since = await beginningOf(db, conversation);

  const heard = await db
    .selectFrom('inbox')
    .select(['event', 'created_at'])
    .where('conversation', '=', conversation)
    .where('id', '<', row)
    .where('created_at', '>=', since)
    .where('state', '=', 'done')
    .where('command', 'is', null)
    .orderBy('id', 'desc')
    .limit(MOST_LINES)
    .execute();

  const said = await db
    .selectFrom('outbox')
    .select(['content', 'task_id', 'created_at'])
    .where('conversation', '=', conversation)
    .where('created_at', '>=', since)
    .where('purpose', '!=', 'notice')
    .orderBy('id', 'desc')
    .limit(MOST_LINES)
    .execute();

  const lines: Line[] = [
    ...heard.reverse().map(({ event, created_at }): Line => {
      const inbound = fromJson(event);
      return { from: 'person', who: inbound.address.user, text: wordsOf(inbound), at: created_at };
    }),
    ...said.reverse().flatMap(({ content, task_id, created_at }): Line[] => {
      const posted = fromJson(content);
      if (posted.kind !== 'message') return [];

      const text = [clip(posted.message.text, LONGEST_LINE), posted.message.footer]
        .filter(Boolean)
        .join('\n');
      return [{ from: task_id ? 'task' : 'bot', who: String(task_id ?? ''), text, at: created_at }];
    }),
  ];

  return lines
    .sort((a, b) => a.at - b.at)
    .slice(-MOST_LINES)
    .map((line) => (line.from === 'person' ? { ...line, text: clip(line.text, LONGEST_LINE) } : line));
}

/** A message's text, with the names of its attachments. */
export function wordsOf({ text, attachments }: Pick<Message, 'text' | 'attachments'>): string {
  return [text, ...attachments.map(({ name }) => `[attached: ${name}]`)].join('\n').trim();
}

/** The last few lines, as the background of a brief that no model wrote. */
export function recap(history: Line[]): string {
  const lines = history
    .slice(-6)
    .map(({ from, text }) => `${from === 'person' ? 'Person' : 'Bot'}: ${clip(text, 500)}`);
  return lines.length > 0 ? `Earlier in the conversation:\n${lines.join('\n')}` : '';
}
