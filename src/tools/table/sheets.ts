// A file of any kind, as named grids of cells.

import { readFile } from 'node:fs/promises';
import { parse } from 'node:path';
import { decodeText } from '../../config/decode.ts';
import { readDelimited } from './delimited.ts';
import type { Named } from './job.ts';
import { readJson } from './json.ts';

/** A number is one that the file itself marks as such. Text is trimmed, and a blank is null. */
export type Cell = string | number | null;

export interface Sheet {
  name: string;
  /** Given where the format names its columns. Otherwise the header is somewhere among the rows. */
  header?: string[];
  rows: Cell[][];
  /** It was saved where the comma is likely to be the decimal mark. */
  semicolons?: boolean;
  notes: string[];
}

const ZIP = '504b0304';
const OLD_OFFICE = 'd0cf11e0';

export async function readSheets({ name, path }: Named): Promise<Sheet[]> {
  const sheets = await sheetsIn(await readFile(path), name);
  const filled = sheets.filter(({ rows }) => rows.some((row) => row.some((cell) => cell !== null)));

  const stem = parse(name).name;
  return filled.map((sheet) => ({ ...sheet, name: filled.length > 1 ? `${stem}_${sheet.name}` : stem }));
}

async function sheetsIn(bytes: Buffer, name: string): Promise<Sheet[]> {
  const signature = bytes.toString('hex', 0, 4);
  if (signature === ZIP) return readWorkbook(bytes);
  if (signature === OLD_OFFICE) {
    throw new Error('it is an old .xls file, or has a password. Ask for it as .xlsx or CSV');
  }

  const text = decodeText(bytes);
  if (/\.(json|jsonl|ndjson)$/i.test(name)) return readJson(text, toCell);
  if (/^\s*<[!?a-z]/i.test(text)) throw new Error('it is HTML or XML. Ask for it as .xlsx or CSV');
  return [readDelimited(text, toCell)];
}

async function readWorkbook(bytes: Buffer): Promise<Sheet[]> {
  const { default: readXlsx } = await import('read-excel-file/node');
  const sheets = await readXlsx(bytes);
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    rows: data.map((row) => row.map(toCell)),
    notes: [],
  }));
}

function toCell(value: unknown): Cell {
  if (value === null || value === undefined) return null;
  if (typeof value === 'number') return value;
  if (value instanceof Date) return dateText(value);
  if (typeof value === 'object') return JSON.stringify(value);

  // Exports write ="007" to keep a spreadsheet from dropping the zeros.
  const text = String(value).trim();
  return (text.startsWith('="') && text.endsWith('"') ? text.slice(2, -1) : text) || null;
}

/** A workbook keeps a time as a fraction of a day, which can fall just short of the second. */
function dateText(date: Date): string {
  const [day = '', time = ''] = new Date(Math.round(date.getTime() / 1000) * 1000)
    .toISOString()
    .split(/[T.]/);

  // A time with no date is stored on the day before the workbook's calendar starts.
  if (day < '1900') return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}
