// A very long result is posted as its opening, which by an expert's instructions is the answer, and a file.

import { clip } from '../contracts/text.ts';

export const WHOLE_RESULT = 'result.md';

const LONGEST_RESULT = 12_000;
const LONGEST_OPENING = 1500;
const FENCE = /^\s*(`{3,}|~{3,})/gm;

export function isVeryLong(text: string): boolean {
  return text.length > LONGEST_RESULT;
}

/** Ends after a paragraph if it can, else after a line, and never inside a code block. */
export function openingOf(text: string): string {
  const head = text.slice(0, LONGEST_OPENING);
  const end = ['\n\n', '\n'].map((gap) => head.lastIndexOf(gap)).find((at) => at > LONGEST_OPENING / 4);
  const opening = end ? head.slice(0, end) : clip(text, LONGEST_OPENING);

  let open: string | undefined;
  for (const [, fence = ''] of opening.matchAll(FENCE))
    open = !open ? fence : fence.startsWith(open) ? undefined : open;
  return open ? `${opening}\n${open}` : opening;
}
