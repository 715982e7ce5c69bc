// Puts a sheet into SQLite, under names that a query can use.

import type { Database } from 'better-sqlite3';
import { type Custom, decimalMarkOf, meansNoValue, quoted, type Reading, readingOf } from './columns.ts';
import { layoutOf } from './layout.ts';
import type { Cell, Sheet } from './sheets.ts';

export interface Table {
  name: string;
  columns: Column[];
  notes: string[];
}

interface Column extends Reading {
  name: string;
  /** Its place in the sheet's rows. */
  at: number;
}

const MOST_COLUMNS = 1000;
const MOST_EXAMPLES = 3;
const SAMPLE_ROWS = 200;
const DATE_HEADING = /date|日期|时间/i;

export function loadTable(db: Database, sheet: Sheet, loaded: Table[]): Table {
  const { header, rows, notes } = sheet.header
    ? { ...sheet, header: sheet.header, notes: [] }
    : layoutOf(sheet.rows);

  const mark = decimalMarkOf(rows.slice(0, SAMPLE_ROWS).flat()) ?? '.';
  const columns = columnsOf(header, rows, { mark, doubtful: sheet.semicolons ?? false });
  const name = unique(tableName(sheet.name), new Set(loaded.map((table) => table.name.toLowerCase())));

  const definitions = columns.map((column) => `${identifier(column.name)} ${column.type}`);
  db.exec(`CREATE TABLE ${identifier(name)} (${definitions.join(', ')})`);

  const insert = db.prepare(`INSERT INTO ${identifier(name)} VALUES (${columns.map(() => '?').join(', ')})`);
  db.transaction(() => {
    for (const row of rows) insert.run(columns.map((column) => valueIn(row, column)));
  })();

  const onColumns = columns
    .filter(({ notes }) => notes.length > 0)
    .map(({ name, notes }) => `"${name}" ${notes.join('; ')}.`);
  return { name, columns, notes: [...sheet.notes, ...notes, ...onColumns] };
}

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function columnsOf(header: Cell[], rows: Cell[][], custom: Custom): Column[] {
  const width = rows.reduce(
    (widest, row) => Math.max(widest, row.findLastIndex((cell) => cell !== null) + 1),
    header.length,
  );
  const taken = new Set<string>();
  const columns: Column[] = [];

  for (let at = 0; at < width; at++) {
    const cells = rows.map((row) => row[at] ?? null);
    const heading = String(header[at] ?? '')
      .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
      .trim();
    if (!heading && cells.every((cell) => cell === null)) continue;

    const name = unique(heading || `column_${at + 1}`, taken);
    const reading = readingOf(cells, custom);
    const renamed = heading && name !== heading ? [`is another column headed ${quoted(heading)}`] : [];
    const notes = [...renamed, ...reading.notes, ...serialDates(heading, cells)];

    columns.push(...withMisfits({ ...reading, name, at, notes }, cells, taken));
    if (columns.length > MOST_COLUMNS) throw new Error(`it has over ${MOST_COLUMNS} columns`);
  }
  return columns;
}

/** A date that lost its format is a count of days, which in our time has five digits. */
function serialDates(heading: string, cells: Cell[]): string[] {
  const isSerial = (cell: Cell) => /^[2-5]\d{4}(\.\d+)?$/.test(String(cell));
  if (!DATE_HEADING.test(heading) || !cells.some(isSerial)) return [];
  return ["may hold a spreadsheet's day numbers, which date('1899-12-30', x || ' days') turns into dates"];
}

/** A cell that does not fit is NULL, or a sum would count it as 0. A second column then keeps what was written. */
function withMisfits(column: Column, cells: Cell[], taken: Set<string>): Column[] {
  const misfits = cells.filter((cell) => cell !== null).filter((cell) => column.read(cell) === undefined);
  if (misfits.length === 0) return [column];

  const examples = [...new Set(misfits)].slice(0, MOST_EXAMPLES).map(quoted).join(', ');
  const kind = column.type === 'TEXT' ? 'a date' : 'a number';
  const note = `has NULL for ${misfits.length} of its cells that could not be read as ${kind}, such as ${examples}`;
  if (misfits.every(meansNoValue)) return [{ ...column, notes: [...column.notes, note] }];

  const name = unique(`${column.name}_text`, taken);
  return [
    { ...column, notes: [...column.notes, note, `"${name}" has it as written`] },
    { name, at: column.at, type: 'TEXT', read: String, notes: [] },
  ];
}

function valueIn(row: Cell[], { at, read }: Column): Cell {
  const cell = row[at] ?? null;
  return cell === null ? null : (read(cell) ?? null);
}

function tableName(text: string): string {
  const name = text.replace(/[^\p{L}\p{N}]+/gu, '_').replace(/^_|_$/g, '');
  return /^(\d|sqlite_|$)/i.test(name) ? `t_${name}` : name;
}

/** SQLite does not tell names apart by their letter case. */
function unique(wanted: string, taken: Set<string>): string {
  let name = wanted;
  for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${wanted}_${count}`;

  taken.add(name.toLowerCase());
  return name;
}
