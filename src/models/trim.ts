// Fits a history into a model's window with no model call, and the same way each time.

import type { ModelMessage } from 'ai';
import { clip } from '../contracts/text.ts';
import { noteOn, said } from './messages.ts';

/** About the text that costs as many tokens as an image. */
const IMAGE_BYTES = 5000;
const SHORTEST_RESULT = 500;
const GAP = said('[Some earlier messages are left out, to fit your context.]');

/** Bytes follow tokens more closely than characters do, across English and Chinese. */
export function sizeOf(messages: ModelMessage[]): number {
  const parts = messages.flatMap(({ content }): (string | { type: string })[] =>
    typeof content === 'string' ? [content] : content,
  );
  return parts.reduce<number>((size, part) => {
    const isImage = typeof part !== 'string' && part.type === 'image';
    return size + (isImage ? IMAGE_BYTES : Buffer.byteLength(JSON.stringify(part)));
  }, 0);
}

/**
 * Takes a repaired history. Pinned messages, the person's last message and the last turn always stay, so the
 * result may still be over `room`.
 */
export function trim(history: ModelMessage[], room: number): ModelMessage[] {
  if (sizeOf(history) <= room) return history;

  // The newest results are what the model is about to use, so they keep up to half of the room.
  const lastTurn = history.findLastIndex(({ role }) => role !== 'tool');
  const newest = shorten(history.slice(lastTurn), room / 2);
  const left = room - sizeOf(newest);
  const older = shorten(history.slice(0, lastTurn), left);

  const lastWords = history.findLastIndex(({ role }) => role === 'user');
  let excess = sizeOf(older) - left;
  if (excess <= 0) return [...older, ...newest];

  excess += sizeOf([GAP]);
  let dropping = false;
  const kept = older.filter((message, index) => {
    // A result goes or stays with its call.
    if (message.role !== 'tool') dropping = excess > 0 && index !== lastWords && !noteOn(message, 'pinned');
    if (dropping) excess -= sizeOf([message]);
    return !dropping;
  });
  return [...(kept.length < older.length ? [GAP] : []), ...kept, ...newest];
}

/** Lowers a cap on the length of results until the messages fit, or the cap is at its lowest. */
function shorten(messages: ModelMessage[], room: number): ModelMessage[] {
  for (let cap = Math.max(room, SHORTEST_RESULT); ; cap = Math.max(cap * 0.75, SHORTEST_RESULT)) {
    const capped = messages.map((message) => capResults(message, Math.floor(cap)));
    if (cap === SHORTEST_RESULT || sizeOf(capped) <= room) return capped;
  }
}

function capResults(message: ModelMessage, cap: number): ModelMessage {
  if (message.role !== 'tool') return message;

  const content = message.content.map((part) => {
    if (part.type !== 'tool-result') return part;

    const { output } = part;
    if ((output.type !== 'text' && output.type !== 'error-text') || output.value.length <= cap) return part;

    const value = `${clip(output.value, cap - 80)}\n[Shortened from ${output.value.length} characters, to fit your context.]`;
    return { ...part, output: { ...output, value } };
  });
  return { ...message, content };
}
