// CSV, with whichever separator it was saved.

import { CsvError, type Options, parse } from 'csv-parse/sync';
import type { Cell, Sheet } from './sheets.ts';

/** The earlier wins a tie, since a comma is likelier than a tab or a semicolon to be part of a value. */
const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 50;

const LENIENT: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  skip_empty_lines: true,
  ltrim: true,
};

export function readDelimited(text: string, toCell: (value: string) => Cell): Sheet {
  // Excel's own way to name the separator.
  const [hint = '', named] = text.match(/^"?sep=(.)"?[\r\n]/i) ?? [];
  const body = text.slice(hint.length);
  const delimiter = named ?? separatorOf(body);

  try {
    const rows: Cell[][] = parse(body, { ...LENIENT, delimiter });
    for (const [at, row] of rows.entries()) rows[at] = row.map((value) => toCell(String(value)));

    const notes =
      delimiter === ',' ? [] : [`Columns are taken to be separated by ${JSON.stringify(delimiter)}.`];
    return { name: '', rows, semicolons: delimiter === ';', notes };
  } catch (error) {
    if (!(error instanceof CsvError) || error.code !== 'CSV_QUOTE_NOT_CLOSED') throw error;
    throw new Error(`a quotation mark in row ${Number(error.records) + 1} is never closed`);
  }
}

function separatorOf(text: string): string {
  const scores = SEPARATORS.map((delimiter) => evenRows(text, delimiter));
  const best = Math.max(...scores);
  return (best > 0 && SEPARATORS[scores.indexOf(best)]) || ',';
}

/** How many of the first rows a separator splits into one same number of cells. */
function evenRows(text: string, delimiter: string): number {
  const sample = parse(text.slice(0, 2 ** 18), {
    ...LENIENT,
    delimiter,
    to: SAMPLE_ROWS,
    skip_records_with_error: true,
  });
  const widths = sample.map((row) => row.length);
  const split = widths.filter((width) => width > 1);

  // It is only part of a few values.
  if (widths[0] === 1 && split.length * 3 <= widths.length) return 0;
  return Math.max(0, ...split.map((width) => split.filter((other) => other === width).length));
}
