// Decides what a column holds from all of its cells, and says whatever it guessed or could not read.

import { oneLine } from '../../contracts/text.ts';
import { readDate } from './dates.ts';
import { type DecimalMark, isPlain, readNumber } from './numbers.ts';
import type { Cell } from './sheets.ts';

export interface Reading {
  type: 'INTEGER' | 'REAL' | 'TEXT';
  /** Undefined for a cell that does not fit. */
  read(cell: string | number): Cell | undefined;
  notes: string[];
}

/** What the rest of the file suggests, for a column whose own values could be read either way. */
export interface Custom {
  mark: DecimalMark;
  doubtful: boolean;
}

type Filled = (string | number)[];

const NO_VALUE = /^(n\/?a|#n\/a|null|none|nan|\\N|[-–—/]+|无|暂无)$/i;

/** A leading zero, more digits than a number keeps, or a telephone number. */
const IDENTIFIER = /^'?(0\d+|-?\d{16,}|\+\d{10,})$/;

const TEXT: Reading = { type: 'TEXT', read: String, notes: [] };

export function meansNoValue(cell: string | number): boolean {
  return typeof cell === 'string' && NO_VALUE.test(cell);
}

export function readingOf(cells: Cell[], custom: Custom): Reading {
  const filled = cells.filter((cell) => cell !== null).filter((cell) => !meansNoValue(cell));
  if (filled.length === 0) return TEXT;

  const id = filled.find((cell) => typeof cell === 'string' && IDENTIFIER.test(cell));
  if (id) return { ...TEXT, notes: [`is kept as text, since ${quoted(id)} looks like an id`] };

  return asFlags(filled) ?? asNumbers(filled, custom) ?? asDates(filled) ?? TEXT;
}

/** The mark that more of these cells can be read with. */
export function decimalMarkOf(cells: Cell[]): DecimalMark | undefined {
  let lead = 0;

  for (const cell of cells) {
    if (typeof cell !== 'string' || !/\d[.,]\d/.test(cell)) continue;
    lead += Number(Boolean(readNumber(cell, '.'))) - Number(Boolean(readNumber(cell, ',')));
  }
  return lead === 0 ? undefined : lead > 0 ? '.' : ',';
}

export function quoted(cell: string | number): string {
  return JSON.stringify(oneLine(String(cell), 40));
}

function asFlags(cells: Filled): Reading | undefined {
  const read = (cell: string | number) => {
    const value = ['false', 'true'].indexOf(String(cell).toLowerCase());
    return value < 0 ? undefined : value;
  };

  if (cells.some((cell) => read(cell) === undefined)) return undefined;
  return { type: 'INTEGER', read, notes: ['has 1 for true and 0 for false'] };
}

function asNumbers(cells: Filled, custom: Custom): Reading | undefined {
  const evident = decimalMarkOf(cells);
  const mark = evident ?? custom.mark;
  const amountOf = (cell: string | number) =>
    typeof cell === 'number' ? { value: cell, unit: '' } : readNumber(cell, mark);

  const units = new Set<string>();
  let readable = 0;
  let whole = true;
  let example: string | undefined;

  for (const cell of cells) {
    const amount = amountOf(cell);
    if (!amount) continue;

    readable += 1;
    units.add(amount.unit);
    whole &&= Number.isSafeInteger(amount.value);

    if (typeof cell === 'number') continue;
    const doubtful = (custom.doubtful || mark === ',') && !evident && cell.includes('.');
    if (doubtful || !isPlain(cell)) example ??= `${quoted(cell)} as ${amount.value}`;
  }
  if (readable * 2 < cells.length) return undefined;

  const notes = [...(example ? [`reads ${example}`] : []), ...mixedUnits(units)];
  return { type: whole ? 'INTEGER' : 'REAL', read: (cell) => amountOf(cell)?.value, notes };
}

function mixedUnits(units: Set<string>): string[] {
  const named = [...units].filter(Boolean);
  if (named.length < 2 && !(units.has('%') && units.has(''))) return [];
  return [`mixes ${[...units].map((unit) => unit || 'plain numbers').join(' and ')}, which may not add up`];
}

function asDates(cells: Filled): Reading | undefined {
  const distinct = [...new Set(cells)].map(String);
  const dayFirst = distinct.map((cell) => readDate(cell, 'day first'));
  const monthFirst = distinct.map((cell) => readDate(cell, 'month first'));

  const either = distinct.filter((_, at) => dayFirst[at] ?? monthFirst[at]).length;
  if (either * 2 <= distinct.length) return undefined;

  // The order is known only where it alone reads every date.
  const fitting = [dayFirst, monthFirst].filter((dates) => dates.filter(Boolean).length === either);
  const differing = distinct.find((_, at) => dayFirst[at] !== monthFirst[at]);
  const [dates] = fitting;

  if (!dates || (differing && fitting.length > 1)) {
    const doubt = `is kept as written: nothing settles whether the day or the month comes first, as in ${quoted(differing ?? '')}`;
    return { ...TEXT, notes: [doubt] };
  }

  const byText = new Map(distinct.map((cell, at) => [cell, dates[at]]));
  const changed = distinct.find((cell, at) => dates[at] && dates[at] !== cell);
  const notes = changed ? [`reads ${quoted(changed)} as ${byText.get(changed)}`] : [];
  return { type: 'TEXT', read: (cell) => byText.get(String(cell)), notes };
}
