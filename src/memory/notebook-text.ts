// A notebook as the plain text that people read and write.

import type { Note } from './notebook.ts';

const MARKER = /^\s*(?:[-*+•]\s+|\d{1,3}[.)]\s+|\d{1,3}、\s*)/;
const NO_ENTRY = /^\s*(#{1,6}\s.*|-{3,}|```\w*)?\s*$/;

export function toText(notes: Note[]): string {
  return notes.map(({ text }) => `- ${text}\n`).join('');
}

/** An entry is a line, with or without a list's marker, and whatever is indented under it. Or `§` parts them. */
export function fromText(text: string): string[] {
  const entries = /^\s*§\s*$/m.test(text) ? text.split(/^\s*§\s*$/m) : linesOf(text);

  return entries
    .filter((entry) => !NO_ENTRY.test(entry))
    .map((entry) => entry.replace(MARKER, '').replace(/\s+/g, ' ').trim())
    .filter(Boolean);
}

function linesOf(text: string): string[] {
  const entries: string[] = [];

  for (const line of text.split('\n')) {
    const above = entries.at(-1) ?? '';
    const goesOn = MARKER.test(above) && !MARKER.test(line) && line.search(/\S/) > above.search(/\S/);
    entries.push(goesOn ? `${entries.pop()} ${line}` : line);
  }
  return entries;
}
