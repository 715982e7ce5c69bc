// What a model needs to know of a table before it writes a query.

import type { Database } from 'better-sqlite3';
import { clip, oneLine } from '../../contracts/text.ts';
import { csvLine } from './query.ts';
import { identifier, type Table } from './tables.ts';

const SAMPLE_ROWS = 5;
const LONGEST_CELL = 80;
const LONGEST_OUTLINE = 4000;

export function describe(db: Database, { name, columns }: Table): string {
  const select = (what: string, rest = '') =>
    db
      .prepare<[], unknown[]>(`SELECT ${what} FROM ${identifier(name)} ${rest}`)
      .raw()
      .all();
  const line = (values: unknown[]) =>
    csvLine(values.map((value) => (typeof value === 'string' ? oneLine(value, LONGEST_CELL) : value)));

  const facts = columns.map(({ name, type }) => {
    const it = identifier(name);
    const figures = select(`count(*) - count(${it}), count(DISTINCT ${it}), min(${it}), max(${it})`).flat();
    return `${csvLine([name, type])},${line(figures)}`;
  });

  return [
    `Table ${identifier(name)}, rows: ${select('count(*)').flat()[0]}`,
    'column,type,blanks,distinct,min,max',
    ...facts,
    '',
    'First rows:',
    csvLine(columns.map(({ name }) => name)),
    ...select('*', `LIMIT ${SAMPLE_ROWS}`).map(line),
  ].join('\n');
}

export function outline(tables: Table[]): string {
  const lines = tables.map(
    ({ name, columns }) =>
      `${identifier(name)} (${columns.map((column) => identifier(column.name)).join(', ')})`,
  );
  return clip(lines.join('\n'), LONGEST_OUTLINE);
}
