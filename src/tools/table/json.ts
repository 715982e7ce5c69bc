// JSON and JSON Lines: a list of records or of rows, or an object that holds such lists.

import { messageOf, tryJson } from '../../contracts/text.ts';
import { isRecord } from '../../models/arguments.ts';
import type { Cell, Sheet } from './sheets.ts';

type ToCell = (value: unknown) => Cell;

const DEEPEST = 3;

/** A string or a number. Strings are matched so that what is inside them is passed over. */
const TOKEN = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*|NaN|-?Infinity/g;

/** An id that a number would round, and what Python writes although JSON forbids it. */
const BETTER_AS_TEXT = /^-?(\d{16,}|NaN|Infinity)$/;

export function readJson(text: string, toCell: ToCell): Sheet[] {
  const value = parseAll(text);
  const lists = listsIn(value, [], DEEPEST);
  if (lists.length === 0) return [sheetOf('', asRecords(value), toCell)];

  return lists.map(({ path, list }) => {
    const sheet = sheetOf(path.join('_'), list, toCell);
    const notes = path.length > 0 ? [`These are the rows under "${path.join('.')}".`] : [];
    return { ...sheet, notes: [...notes, ...sheet.notes] };
  });
}

function parseAll(text: string): unknown {
  const lines = text.split(/\r\n|\r|\n/);
  const filled = lines.filter((line) => line.trim());
  if (filled.length === 0) return [];
  if (filled.length === 1 || tryJson(quoteOddNumbers(filled[0] ?? '')) === undefined)
    return JSON.parse(quoteOddNumbers(text));

  return lines.flatMap((line, at) => {
    try {
      return line.trim() ? [JSON.parse(quoteOddNumbers(line))] : [];
    } catch (error) {
      throw new Error(`line ${at + 1} is not JSON (${messageOf(error)})`);
    }
  });
}

function quoteOddNumbers(text: string): string {
  if (!/\d{16}|NaN|Infinity/.test(text)) return text;
  return text.replace(TOKEN, (token) => (BETTER_AS_TEXT.test(token) ? `"${token}"` : token));
}

function listsIn(value: unknown, path: string[], depth: number): { path: string[]; list: unknown[] }[] {
  if (Array.isArray(value)) {
    return path.length === 0 || value.some((item) => item && typeof item === 'object')
      ? [{ path, list: value }]
      : [];
  }
  if (!isRecord(value) || depth === 0) return [];
  return Object.entries(value).flatMap(([key, part]) => listsIn(part, [...path, key], depth - 1));
}

/** An object of columns, of records by key, or that is itself the one record. */
function asRecords(value: unknown): unknown[] {
  const entries = isRecord(value) ? Object.entries(value) : [];
  if (entries.length === 0) return [value];

  const records = entries.flatMap(([key, part]) => (isRecord(part) ? [{ _key: key, ...part }] : []));
  if (records.length === entries.length) return records;

  const columns = entries.flatMap(([key, part]) => (Array.isArray(part) ? [{ key, part }] : []));
  if (columns.length < entries.length) return [value];

  const length = Math.max(...columns.map(({ part }) => part.length));
  return Array.from({ length }, (_, at) =>
    Object.fromEntries(columns.map(({ key, part }) => [key, part[at]])),
  );
}

function sheetOf(name: string, list: unknown[], toCell: ToCell): Sheet {
  if (list.every(Array.isArray)) return { name, rows: list.map((row) => row.map(toCell)), notes: [] };

  const records = list.map((item): Record<string, unknown> => (isRecord(item) ? item : { value: item }));
  const keys = new Set<string>();
  for (const record of records) for (const key of Object.keys(record)) keys.add(key);

  const header = [...keys];
  const rows = records.map((record) =>
    header.map((key) => (Object.hasOwn(record, key) ? toCell(record[key]) : null)),
  );
  const nested = header.filter((key) =>
    records.some((record) => record[key] && typeof record[key] === 'object'),
  );
  return {
    name,
    header,
    rows,
    notes: nested.map((key) => `"${key}" holds JSON. Use ->> or json_each on it.`),
  };
}
