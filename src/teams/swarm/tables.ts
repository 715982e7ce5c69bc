import { withoutCode } from '../../roster/formats/chapters.ts';

export interface Table {
  head: string[];
  rows: string[][];
}

const RULE = /^(?=[^|]*\|)(?=[^-]*-)[\s|:-]+$/;

export function tablesIn(markdown: string): Table[] {
  const lines = withoutCode(markdown.split('\n'));

  return lines.flatMap((line, at) => {
    if (!RULE.test(line)) return [];

    const end = lines.findIndex((other, index) => index > at && !other.includes('|'));
    const rows = lines.slice(at + 1, end < 0 ? undefined : end);
    return { head: cellsOf(lines[at - 1] ?? ''), rows: rows.map(cellsOf) };
  });
}

function cellsOf(row: string): string[] {
  return row
    .trim()
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replaceAll('\\|', '|').trim());
}
