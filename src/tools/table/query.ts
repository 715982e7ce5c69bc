// Runs the one statement, and writes its rows as CSV.

import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Database } from 'better-sqlite3';
import { clip } from '../../contracts/text.ts';
import { MEGABYTE } from '../../contracts/units.ts';
import type { Named } from './job.ts';

const MOST_ROWS_SHOWN = 200;
const LONGEST_SHOWN = 12_000;
const LARGEST_SAVED_MEGABYTES = 64;

export function query(db: Database, sql: string, saveAs?: Named): string {
  const statement = db.prepare<[], unknown[]>(sql);

  // SQLite counts ATTACH as read-only, but it returns no rows.
  if (!statement.readonly || !statement.reader)
    throw new Error('Only one SELECT can be run. Nothing can be changed.');

  const lines = [csvLine(statement.columns().map(({ name }) => name))];
  let count = 0;
  let size = 0;

  for (const row of statement.raw().safeIntegers().iterate()) {
    count += 1;
    if (!saveAs && (count > MOST_ROWS_SHOWN || size > LONGEST_SHOWN)) continue;

    const line = csvLine(row);
    lines.push(line);
    size += line.length;
    if (size > LARGEST_SAVED_MEGABYTES * MEGABYTE)
      throw new Error(`The result is over ${LARGEST_SAVED_MEGABYTES} MB.`);
  }

  if (saveAs) save(saveAs.path, lines);
  return shown(lines, count, saveAs?.name);
}

export function csvLine(values: unknown[]): string {
  const cells = values
    .map(textOf)
    .map((text) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text));

  // An empty line would not be read as a row.
  return cells.join(',') || '""';
}

function textOf(value: unknown): string {
  if (Buffer.isBuffer(value)) return value.toString('hex');

  // The digits past the fifteenth are the noise of binary fractions.
  if (typeof value === 'number' && !Number.isInteger(value)) return String(Number(value.toPrecision(15)));
  return String(value ?? '');
}

/** Without the byte-order mark, Excel garbles Chinese. */
function save(path: string, lines: string[]): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `\uFEFF${lines.join('\n')}\n`);
}

function shown([header = '', ...rows]: string[], count: number, savedAs?: string): string {
  let text = header;
  let fitted = 0;

  for (const row of rows.slice(0, MOST_ROWS_SHOWN)) {
    if (fitted > 0 && text.length + row.length >= LONGEST_SHOWN) break;
    text += `\n${row}`;
    fitted += 1;
  }

  const cut = fitted < count || text.length > LONGEST_SHOWN;
  const remarks = [
    `${count} ${count === 1 ? 'row' : 'rows'}`,
    cut && `cut after ${fitted}`,
    savedAs ? `all saved in ${savedAs}` : cut && 'for all of it use saveAs, or LIMIT and OFFSET',
  ];
  return `${clip(text, LONGEST_SHOWN)}\n[${remarks.filter(Boolean).join('; ')}]`;
}
