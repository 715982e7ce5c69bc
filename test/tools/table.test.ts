import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { NO_PERMISSIONS } from '../../src/contracts/expert.ts';
import { callTool } from '../../src/tools/call.ts';
import { Folders } from '../../src/tools/folders.ts';
import { perform } from '../../src/tools/table/job.ts';
import { readNumber } from '../../src/tools/table/numbers.ts';
import { queryTableTool } from '../../src/tools/table/tool.ts';
import { folder } from '../support/gateway.js';

const SALES = '城市,金额\n北京,1200.5\n上海,300\n';
const GBK = Buffer.from('b3c7cad02cbdf0b6ee0ab1b1bea92c313230302e350ac9cfbaa32c3330300a', 'hex');
const COUNTING = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)';

/** The child's work, without the child. */
function ask(files, sql) {
  const root = folder(files);
  return perform({ files: Object.keys(files).map((name) => ({ name, path: join(root, name) })), sql });
}

const all = (content, name = 't.csv') => ask({ [name]: content }, 'SELECT * FROM t');
const rowsOf = (result) => result.slice(0, result.search(/\n\[\d+ row/));

test.each([
  ['a BOM and CRLF', `\uFEFF${SALES.replaceAll('\n', '\r\n')}`],
  ['GBK', GBK],
  ['UTF-16 and tabs', Buffer.from(`\uFEFF${SALES.replaceAll(',', '\t')}`, 'utf16le')],
  ['semicolons and decimal commas', '城市;金额\n北京;1.200,50\n上海;300\n'],
  ["Excel's sep line", 'sep=|\n城市|金额\n北京|1200.5\n上海|300'],
  ['money and padding', '城市 , 金额\n北京 , "¥1,200.50"\n上海, ３００元\n'],
  ['a title, gaps and a total', '销售报表,\n\n城市,金额\n北京,1200.5\n,\n上海,300\n合计,1500.5\n'],
  ['a repeated header and trailing commas', '城市,金额,\n北京,1200.5,\n城市,金额,\n上海,300,\n'],
  [
    'JSON in an envelope',
    '{"data":{"items":[{"城市":"北京","金额":1200.5},{"金额":"300","城市":"上海"}]}}',
    't.json',
  ],
  ['JSON columns', '{"城市":["北京","上海"],"金额":[1200.5,300]}', 't.json'],
  ['JSON rows', '[["城市","金额"],["北京",1200.5],["上海",300]]', 't.json'],
  ['JSON Lines', '{"城市":"北京","金额":1200.5}\r\n\r\n{"城市":"上海","金额":300}', 't.jsonl'],
])('a file with %s gives the same table', async (_, content, name) => {
  expect(rowsOf(await all(content, name))).toBe(SALES.trim());
});

test.each([
  ['1,234.50', 1234.5],
  ['12%', 0.12],
  ['-$5', -5],
  ['($1,000)', -1000],
  ['12-', -12],
  ['1 234', 1234],
  ['3.5万', 35_000],
  ['12,34,567', 1_234_567],
  ['1e3', 1000],
  ['1,23', undefined],
  ['1.2.3', undefined],
  ['0x10', undefined],
  ['2024-01', undefined],
  ['12 kg', undefined],
])('%s is read as %s', (text, value) => {
  expect(readNumber(text, '.')?.value).toBe(value);
});

test('ids, quoted lines and odd headers are kept', async () => {
  const csv = 'id,note,Note,,card\n007,"a\n""b"", c",5" disk,x,110101199003071234\n12,,,y,1\n';

  expect(rowsOf(await all(csv))).toBe(
    'id,note,Note_2,column_4,card\n007,"a\n""b"", c","5"" disk",x,110101199003071234\n12,,,y,1',
  );
  expect(await all('[{"id":1234567890123456789}]', 't.json')).toContain('1234567890123456789');
  expect(rowsOf(await all('{"k":"NaN a","v":NaN}\n{"k":"b","v":1}', 't.jsonl'))).toBe('k,v\nNaN a,\nb,1');
});

test('what is not a number is left out of an average, named, and kept beside it', async () => {
  const result = await ask(
    { 't.csv': 'k,v\na,10\nb,N/A\nc,about 5\nd,20\n' },
    'SELECT avg(v) a, max(v_text) b FROM t',
  );

  expect(rowsOf(result)).toBe('a,b\n15,about 5');
  expect(result).toContain(
    'NULL for 2 of its cells that could not be read as a number, such as "N/A", "about 5"',
  );
});

test.each([
  ['k,v\na,12%\n', 'reads "12%" as 0.12'],
  ['k;v\na;1.234\n', 'reads "1.234" as 1.234'],
  ['k,v\na,$1\nb,€2\n', 'mixes $ and €'],
  ['k,v\na,1\nb\nc,3\n', 'fewer cells than the header, filled with NULL: rowid 2'],
  ['k,v\na,1\nb,1,200\nc,3\n', 'more cells than the header, whose values may be shifted: rowid 2'],
  ['k,v\nShell,1\nTotal,5\n', 'look like totals, which a sum would count twice: rowid 2'],
  ['k,v\n,kg\na,1\nb,2\n', 'may be units or more headings: kg'],
  ['k,date\na,45322\n', "a spreadsheet's day numbers"],
  ['a,1\nb,2\n', 'The first row looks like data'],
  ['k,d\na,2024年1月5日\n', 'as 2024-01-05'],
  ['k,d\na,01/02/2024 3:05 PM\nb,25/02/2024\n', 'as 2024-02-01 15:05:00'],
  ['k,d\na,01/02/2024\n', 'nothing settles whether the day or the month comes first'],
])('%j comes with a note', async (csv, note) => {
  expect(await all(csv)).toContain(note);
});

test.each([
  ['t.csv', '', 'it holds no data'],
  ['t.csv', 'a,b\n1,2\n3,"4\n5,6\n', 'a quotation mark in row 3 is never closed'],
  ['t.jsonl', '{"a":1}\n{"a":\n', 'line 2 is not JSON'],
  ['t.xls', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'it is an old .xls file'],
])('%s with %j is refused', async (name, content, reason) => {
  await expect(all(content, name)).rejects.toThrow(`${name} cannot be read: ${reason}`);
});

test('each sheet of a workbook is a table, and they can be joined', async () => {
  // Orders under a title and above a total, with dates; the staff; and an empty sheet.
  const files = { 'book.xlsx': readFileSync('test/tools/fixtures/book.xlsx') };
  const result = await ask(files, 'SELECT name, 日期, 金额 FROM book_订单 JOIN book_Staff ON id = 编号');

  expect(rowsOf(result)).toBe('name,日期,金额\nAnn,2024-01-31,1200.5\n李雷,2024-02-01 12:00:00,300');
});

test('with no sql, the tables are described', async () => {
  const text = await ask({ '2024 sales.csv': `${SALES}广州,\n` });

  expect(text).toContain('Table "t_2024_sales", rows: 3');
  expect(text).toContain('金额,REAL,1,2,300,1200.5');
  expect(text).toContain('北京,1200.5');
});

test('only one statement that reads is run, and a mistake is answered with the tables', async () => {
  const outside = folder();

  for (const sql of [
    'DELETE FROM t RETURNING *',
    'SELECT 1; DROP TABLE t',
    `ATTACH '${outside}/a.db' AS a`,
    `VACUUM INTO '${outside}/b.db'`,
    `SELECT load_extension('${outside}/c')`,
    'SELECT amount FROM t',
  ]) {
    await expect(ask({ 't.csv': SALES }, sql), sql).rejects.toThrow('The tables are:\n"t" ("城市", "金额")');
  }
  expect(readdirSync(outside)).toEqual([]);
});

describe('as a tool', () => {
  function setUp(limits) {
    const workspace = folder({ 't.csv': SALES });
    const caller = { workspace, language: 'en', signal: new AbortController().signal };
    const call = (input) =>
      callTool(
        [queryTableTool(new Folders(NO_PERMISSIONS, folder()), limits)],
        { id: '1', tool: 'query_table', input: { files: ['t.csv'], ...input } },
        caller,
      );
    return { workspace, call };
  }

  test('a long result is cut, and saved whole on request', async () => {
    const { call, workspace } = setUp();
    const sql = `${COUNTING} SELECT i, i * 0.1 AS tenth FROM n LIMIT 1000`;

    expect((await call({ sql })).text).toMatch(/\n3,0.3\n.*\n200,20\n\[1000 rows; cut after 200; .*saveAs/s);
    expect((await call({ sql, saveAs: 'out/all.csv' })).text).toContain('all saved in out/all.csv');
    expect(readFileSync(join(workspace, 'out/all.csv'), 'utf8')).toMatch(/^\uFEFFi,tenth\n.*\n1000,100\n$/s);
    expect(await call({ sql: 'SELECT nope' })).toEqual({
      ok: false,
      text: expect.stringMatching(/^no such column/),
    });
  });

  test('it stays in the workspace, and never saves over its input', async () => {
    const { call, workspace } = setUp();
    symlinkSync(folder({ 'secret.csv': SALES }), join(workspace, 'link'));

    expect((await call({ files: ['link/secret.csv'] })).text).toContain('outside the workspace');
    expect((await call({ sql: 'SELECT 1', saveAs: 'link/new.csv' })).text).toContain('outside the workspace');
    expect((await call({ sql: 'SELECT 1', saveAs: './t.csv' })).text).toContain('is being read');
  });

  test('a query has limits on time and memory', async () => {
    const endless = setUp({ seconds: 0.3, megabytes: 512 }).call({ sql: `${COUNTING} SELECT max(i) FROM n` });
    const greedy = setUp({ seconds: 30, megabytes: 128 }).call({
      sql: `${COUNTING} SELECT i, zeroblob(100000) FROM n ORDER BY -i`,
    });

    expect(await endless).toEqual({ ok: false, text: expect.stringContaining('limit of 0.3 s') });
    expect(await greedy).toEqual({ ok: false, text: expect.stringContaining('limit of 128 MB') });
  });
});
