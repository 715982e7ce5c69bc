// The numbers of a table, and those that a spreadsheet would give: sums, means and counts, whole and by group.

import { groupBy, sum } from '../../contracts/lists.ts';
import { words } from '../text/prose.ts';
import { type Fact, fact } from './fact.ts';
import { numberIn, type Table } from './tables.ts';
import { type Kind, scaleOf } from './units.ts';

interface Column {
  name: string;
  kind: Kind;
  /** By row. */
  values: (number | undefined)[];
}

const MOST_ROWS_LISTED = 2000;
const MOST_GROUPS = 40;
const MOST_KEYS = 3;
const MOST_SUMMED = 8;

const IDENTIFIER = words('id zip postcode phone sku year 编号 单号 序号 工号 电话 邮编 年份');
const PRICE = words('price 单价');
const QUANTITY = words('qty quantity units 数量 销量');
const TOTAL_ROW = /^(total|sum|all|合计|总计)$/i;

export function tableFacts(table: Table, id: string): Fact[] {
  const { header, rows } = table;
  const sample = rows.slice(0, 50);
  const isNumeric = (at: number) => {
    const filled = sample.map((row) => row[at] ?? '').filter(Boolean);
    return filled.filter((cell) => numberIn(cell) !== undefined).length > filled.length / 2;
  };

  const places = header.map((_, at) => at);
  const columns = places.filter(isNumeric).map((at) => columnAt(table, at));
  const keys = places.filter((at) => !isNumeric(at));
  const measures = withProduct(columns.filter(({ kind }) => kind !== 'id').slice(0, MOST_SUMMED));

  const names = rows
    .slice(0, MOST_ROWS_LISTED)
    .map((row) => keys.map((at) => row[at]?.slice(0, 40)).join(' '));
  const body = rows.flatMap((row, at) => (TOTAL_ROW.test(row[0] ?? '') ? [] : at));

  return [
    ...summary(measures, body, '', id),
    ...groupings(rows, keys, body).flatMap((groups, at) =>
      [...groups].flatMap(([name, members]) =>
        summary(measures, members, name || ' ', `${id}/${at}`, body.length),
      ),
    ),
    ...(rows.length <= MOST_GROUPS && measures.length > 1 ? rowSums(measures, names, id) : []),
    ...columns.flatMap((column, at) => cells(column, names, body, `${id}:${at}`)),
  ];
}

function columnAt({ header, rows }: Table, at: number): Column {
  const name = (header[at] ?? '').replaceAll('_', ' ');
  const percent = rows[0]?.[at]?.endsWith('%');
  const kind = IDENTIFIER.test(name) ? 'id' : percent ? 'percent' : 'plain';
  return { name, kind, values: rows.map((row) => numberIn(row[at] ?? '')) };
}

function withProduct(columns: Column[]): Column[] {
  const [price, quantity] = [PRICE, QUANTITY].map((regex) => columns.find(({ name }) => regex.test(name)));
  if (!price || !quantity) return columns;

  const values = price.values.map((value = 0, at) => value * (quantity.values[at] ?? 0));
  return [...columns, { name: '', kind: 'plain', values }];
}

const valuesOf = ({ values }: Column, members: number[]) => members.flatMap((at) => values[at] ?? []);

/** A column headed "万元" can be quoted as it stands, or in full. */
function scaled(value: number, { name, kind }: Column, details: Partial<Fact>): Fact[] {
  const label = `${details.row} ${name}`;

  return [...new Set([1, scaleOf(name)])].map((scale) =>
    fact(value * scale, {
      ...details,
      kind,
      label,
      series: `${details.series}*${scale}`,
      total: details.total && details.total * scale,
    }),
  );
}

function cells(column: Column, names: string[], body: number[], series: string): Fact[] {
  const total = sum(valuesOf(column, body));

  return names.flatMap((row, at) => {
    const value = column.values[at];
    return value === undefined ? [] : scaled(value, column, { row, series, total });
  });
}

function summary(columns: Column[], members: number[], row: string, id: string, rows?: number): Fact[] {
  const details = (name: string) => ({ row, series: `${id} ${name}`, worked: true });

  const perColumn = columns.flatMap((column, at) => {
    const values = Float64Array.from(valuesOf(column, members)).sort();
    if (values.length < 2 && !row) return [];

    const added = sum([...values]);
    const median = ((values[values.length >> 1] ?? 0) + (values[(values.length - 1) >> 1] ?? 0)) / 2;
    const total = row ? column.values.reduce((all: number, value = 0) => all + value, 0) : undefined;
    return [
      ...scaled(added, column, { ...details(`sum ${at}`), total }),
      ...scaled(added / (values.length || 1), column, details(`mean ${at}`)),
      ...(row ? [] : scaled(median, column, details(`median ${at}`))),
    ];
  });
  return [
    fact(members.length, { ...details('count'), kind: 'count', label: row, total: rows }),
    ...perColumn,
  ];
}

/** By each column of names, and by each two of them, wherever that makes a few groups of several rows. */
function groupings(rows: string[][], keys: number[], body: number[]): Map<string, number[]>[] {
  const by = (...chosen: number[]) => groupBy(body, (at) => chosen.map((key) => rows[at]?.[key]).join(' '));
  const useful = ({ size }: { size: number }) => size > 1 && size <= MOST_GROUPS && size < body.length;

  const few = keys.filter((key) => useful(new Set(rows.map((row) => row[key])))).slice(0, MOST_KEYS);
  const pairs = few.flatMap((key, at) => few.slice(at + 1).map((other) => by(key, other)));
  return [...few.map((key) => by(key)), ...pairs.filter(useful)];
}

function rowSums(columns: Column[], names: string[], id: string): Fact[] {
  const sums = names.map((_, at) => sum(columns.map(({ values }) => values[at] ?? 0)));
  const details = { series: `${id} across`, worked: true };

  return [
    fact(sum(sums), details),
    ...names.map((row, at) => fact(sums[at] ?? 0, { ...details, row, label: row })),
  ];
}
