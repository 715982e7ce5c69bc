// What the checks of dates and versions hold against each other.

import type { Dossier } from '../dossier.ts';
import { editsFile, field, inputOf, succeeded } from '../ledger/calls.ts';
import { baseName, sentencesOf } from '../text/prose.ts';
import { ADVICE } from '../text/stance.ts';
import { DISOWNED, proseOf } from './claims.ts';

const MOST_SENTENCES = 2000;

/** The sentences of a result that rests on material, less those that advise or own up to a guess. */
export function statementsOf({ pieces, researched, ledger }: Dossier): string[] {
  if (!researched || ledger.some(({ tool }) => tool === 'command')) return [];

  return pieces
    .filter(({ file = '' }) => !/\.([ct]sv|xlsx)$/i.test(file))
    .flatMap(({ text, file }) => sentencesOf(proseOf(text, file)))
    .slice(0, MOST_SENTENCES)
    .filter((sentence) => !ADVICE.test(sentence) && !DISOWNED.test(sentence));
}

/** What the expert set rather than found: the edits and outside calls that went through, but not its write-ups. */
export function settingsOf({ ledger, pieces }: Dossier): string {
  const delivered = pieces.flatMap(({ file }) => (file ? baseName(file) : []));

  return ledger
    .filter((entry) => succeeded(entry) && (editsFile(entry) || entry.effect === 'outside'))
    .filter((entry) => !delivered.includes(baseName(field(entry, 'path'))))
    .map(inputOf)
    .join('\n');
}
