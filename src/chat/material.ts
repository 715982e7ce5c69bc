// What comes with a request besides its words: files, and messages that were quoted, forwarded or said before.

import type { Attachment, Heard, Inbound } from '../contracts/adapter.ts';
import { clip } from '../contracts/text.ts';

type Material = Pick<Inbound, 'attachments' | 'context'>;

/** The sender of one of the bot's own messages. */
export const BOT = 'SkillMoE';

const LONGEST_CONTEXT = 12_000;
const MOST_THREAD_FILES = 5;

const HEADINGS: Record<Heard['from'], string> = {
  thread: 'the thread so far',
  forward: 'forwarded messages',
  quote: 'the quoted message',
};

export function hasMaterial({ attachments, context = [] }: Material): boolean {
  return attachments.length > 0 || context.some(({ from }) => from === 'forward');
}

/** Files that came with the message's context, and not with the message itself. */
export function contextFiles({ context = [] }: Material): Attachment[] {
  const filesFrom = (inThread: boolean) =>
    context.filter(({ from }) => (from === 'thread') === inThread).flatMap(({ attachments }) => attachments);
  return [...filesFrom(true).slice(-MOST_THREAD_FILES), ...filesFrom(false)];
}

/** A message's text, with the names of its attachments. */
export function wordsOf({ text, attachments }: Pick<Inbound, 'text' | 'attachments'>): string {
  return [text, ...attachments.map(({ name }) => `[attached: ${name}]`)].join('\n').trim();
}

/** The context as text for a model. Each message is quoted, so that none can pass for the request. */
export function contextOf({ context = [] }: Material): string {
  const length = evenShare(
    context.map((heard) => wordsOf(heard).length),
    LONGEST_CONTEXT,
  );

  return (['thread', 'forward', 'quote'] as const)
    .flatMap((kind) => {
      const lines = context
        .filter(({ from }) => from === kind)
        .map((heard) => `${heard.sender}: ${JSON.stringify(clip(wordsOf(heard), length))}`);
      return lines.length > 0 ? [`[${HEADINGS[kind]}]\n${lines.join('\n')}`] : [];
    })
    .join('\n\n');
}

/** The length to cut texts to so that they fit a total. Short ones stay whole, and leave their share to the rest. */
export function evenShare(lengths: number[], total: number): number {
  let left = total;

  for (const [at, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - at));
    if (length > share) return Math.max(share, 2);
    left -= length;
  }
  return total;
}
