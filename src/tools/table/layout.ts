// Finds the table in a grid that was laid out for people: under a title, with gaps, and with a total at its foot.

import { oneLine } from '../../contracts/text.ts';
import { readNumber } from './numbers.ts';
import type { Cell } from './sheets.ts';

interface Layout {
  header: Cell[];
  rows: Cell[][];
  notes: string[];
}

const MOST_TITLE_ROWS = 30;
const MOST_FOOT_ROWS = 5;
const MOST_NAMED = 5;
const TOTAL = /^((grand |sub-?)?totals?|sum|[合总小共]\s*计|总和)\s*[:：]?$/i;

export function layoutOf(grid: Cell[][]): Layout {
  const filled = grid.filter((row) => countFilled(row) > 0);
  const start = firstRowOfTable(filled);
  const [first = [], second = []] = filled.slice(start, start + 2);
  const headless = isData(first, second);

  const header = headless ? [] : first;
  const below = filled.slice(headless ? start : start + 1);
  const body = below.filter((row) => headless || header.length < 2 || !isSame(row, header));
  const rows = body.slice(0, endOfData(body));

  const notes = [
    start > 0 && `Left out above the table: ${shown(filled.slice(0, start))}.`,
    headless &&
      `The first row looks like data, so it is rowid 1 and the columns are numbered: ${shown([first])}.`,
    body.length < below.length && `Rows that repeat the header are left out: ${below.length - body.length}.`,
    rows.length < body.length && `Left out as a total at the foot: ${shown(body.slice(rows.length))}.`,
    isSubheading(rows) &&
      `Rowid 1 has no number, and may be units or more headings: ${shown(rows.slice(0, 1))}.`,
    ...doubts(rows, first.length),
  ];
  return { header, rows, notes: notes.filter((note) => note !== false) };
}

/** A title fills far fewer cells than the rows under it. */
function firstRowOfTable(rows: Cell[][]): number {
  const counts = rows.slice(0, MOST_TITLE_ROWS * 3).map(countFilled);
  const usual = counts.toSorted((a, b) => a - b)[Math.floor(counts.length * 0.75)] ?? 0;

  const start = counts.findIndex((count) => count * 2 > usual);
  if (start <= 0 || start > MOST_TITLE_ROWS) return 0;

  // If data comes next, the sparse row just above it was a header with blanks in it.
  const [above = [], first = [], second = first] = rows.slice(start - 1, start + 2);
  return isData(first, second) && above.length >= first.length ? start - 1 : start;
}

/** It has numbers wherever the next row has. Years alone are taken for headings. */
function isData(row: Cell[], next: Cell[]): boolean {
  const numbers = row.filter(isNumber);
  if (numbers.every((cell) => /^(19|20)\d\d$/.test(String(cell)))) return false;
  return next.every((cell, at) => !isNumber(cell) || (row[at] ?? null) === null || isNumber(row[at]));
}

function isSubheading([first = [], second = []]: Cell[][]): boolean {
  return !first.some(isNumber) && second.some((cell, at) => isNumber(cell) && typeof first[at] === 'string');
}

/** Only remarks may follow a closing total. */
function endOfData(rows: Cell[][]): number {
  const last = rows.findLastIndex((row) => countFilled(row) > 1);
  const closes = last > 0 && rows.length - last <= MOST_FOOT_ROWS && isTotal(rows[last] ?? []);
  return closes && addsUp(rows, last) ? last : rows.length;
}

/** "Total" can also be a name, so a row is dropped only if one of its figures is the sum of those above. */
function addsUp(rows: Cell[][], last: number): boolean {
  const above = rows.slice(0, last).filter((row) => !isTotal(row));

  return (rows[last] ?? []).some((cell, at) => {
    const total = amountOf(cell);
    const sum = above.reduce((sum, row) => sum + (amountOf(row[at]) ?? 0), 0);
    return total !== undefined && total !== 0 && Math.abs(sum - total) < 0.01;
  });
}

function doubts(rows: Cell[][], width: number): string[] {
  const kinds: [string, (row: Cell[], at: number) => boolean][] = [
    ['Rows that look like totals, which a sum would count twice', isTotal],
    ['Rows with fewer cells than the header, filled with NULL', (row) => row.length < width],
    [
      'Rows with more cells than the header, whose values may be shifted',
      (row) => countFilled(row.slice(width)) > 0,
    ],
    [
      'Rows at the foot with one cell, which may be remarks',
      (row, at) =>
        width > 2 && row.length >= width && rows.length - at <= MOST_FOOT_ROWS && countFilled(row) === 1,
    ],
  ];

  return kinds.flatMap(([kind, matches]) => {
    const ids = rows.flatMap((row, at) => (matches(row, at) ? at + 1 : []));
    const more = ids.length > MOST_NAMED ? ` and ${ids.length - MOST_NAMED} more` : '';
    return ids.length > 0 ? `${kind}: rowid ${ids.slice(0, MOST_NAMED).join(', ')}${more}.` : [];
  });
}

function isTotal(row: Cell[]): boolean {
  return TOTAL.test(String(row.find((cell) => cell !== null)));
}

function amountOf(cell: Cell | undefined): number | undefined {
  if (typeof cell !== 'string') return cell ?? undefined;
  return (readNumber(cell, '.') ?? readNumber(cell, ','))?.value;
}

function isNumber(cell: Cell | undefined): boolean {
  return amountOf(cell) !== undefined;
}

function isSame(row: Cell[], other: Cell[]): boolean {
  return row.length === other.length && row.every((cell, at) => cell === other[at]);
}

function countFilled(row: Cell[]): number {
  return row.filter((cell) => cell !== null).length;
}

function shown(rows: Cell[][]): string {
  return oneLine(rows.map((row) => row.filter((cell) => cell !== null).join(', ')).join(' / '), 200);
}
