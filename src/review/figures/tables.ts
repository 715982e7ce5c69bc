// Finds the tables in a text: CSV, tab-separated, Markdown, or a JSON list of records.

import { z } from 'zod';
import { tryJson } from '../../contracts/text.ts';

export interface Table {
  header: string[];
  rows: string[][];
}

const MOST_COLUMNS = 40;
const RULE = /^[\s|:+-]+$/;
const THOUSANDS = /[\s$¥:\u4e00-\u9fff]\d{1,3},\d{3}(?!\d)/;
const NUMERIC = /^[-+]?[$€£¥￥]?\d[\d,]*(\.\d+)?%?$/;

const records = z.array(z.record(z.string(), z.unknown())).min(2);

export function numberIn(cell: string): number | undefined {
  return NUMERIC.test(cell) ? Number(cell.replace(/[^\d.-]/g, '')) : undefined;
}

/** The tables, and the lines that belong to none. */
export function tablesIn(text: string): { tables: Table[]; rest: string } {
  const list = /^\s*\[/.test(text) ? records.safeParse(tryJson(text)).data : undefined;
  if (list) return { tables: [fromRecords(list)], rest: '' };

  const blocks: { shape: string; lines: string[]; rows: string[][] }[] = [];
  for (const line of text.split('\n')) {
    if (line.includes('--') && RULE.test(line)) continue;

    const cells = cellsOf(line);
    const shape = String(cells.length);
    if (blocks.at(-1)?.shape !== shape) blocks.push({ shape, lines: [], rows: [] });
    blocks.at(-1)?.lines.push(line);
    blocks.at(-1)?.rows.push(cells);
  }

  const isTable = ({ rows }: { rows: string[][] }) =>
    (rows[1]?.length ?? 0) > 1 && rows.slice(1, 5).some(isRow);
  return {
    tables: blocks.filter(isTable).map(({ rows }) => fromRows(rows)),
    rest: blocks.flatMap((block) => (isTable(block) ? [] : block.lines)).join('\n'),
  };
}

/** Prose has commas too, and longer stretches between them. */
function isRow(cells: string[]): boolean {
  return cells.some((cell) => NUMERIC.test(cell)) || cells.every((cell) => !/\s\S+\s|[，。]/.test(cell));
}

function cellsOf(line: string): string[] {
  const tidy = (cells: string[]) => cells.slice(0, MOST_COLUMNS).map((cell) => cell.trim());

  if (line.includes('|')) return tidy(line.replace(/^\s*\||\|\s*$/g, '').split('|'));
  if (line.includes('\t')) return tidy(line.split('\t'));
  if (/^\s*[{["]\S*:|^\s*[{[]/.test(line)) return [line];
  if (!line.includes('"')) return THOUSANDS.test(line) ? [line] : tidy(line.split(','));

  return tidy(
    [...line.matchAll(/(?:^|,)(?:"([^"]*)"|([^,]*))/g)].map(([, quoted, bare]) => quoted ?? bare ?? ''),
  );
}

function fromRows(rows: string[][]): Table {
  const [first = [], ...rest] = rows;
  const headed = first.every((cell) => !NUMERIC.test(cell) || /^(19|20)\d\d$/.test(cell));
  return headed ? { header: first, rows: rest } : { header: first.map(() => ''), rows };
}

function fromRecords(list: Record<string, unknown>[]): Table {
  const header = Object.keys(list[0] ?? {}).slice(0, MOST_COLUMNS);
  const cell = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value ?? null));
  return { header, rows: list.map((record) => header.map((key) => cell(record[key]))) };
}
