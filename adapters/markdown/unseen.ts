// Characters that a reader does not see.

/** Takes no ink, and so can hide what a line begins with. */
export const BLANK = /[\p{Zs}\p{M}\p{DI}\t\u2800]/u;

/** Without the controls that move a cursor, retitle a window or reorder a line, and without half characters. */
export function harmless(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, '');
}
