import { expect, test } from 'vitest';
import { NO_PERMISSIONS } from '../../src/contracts/expert.ts';
import { textOf } from '../../src/tools/documents.ts';
import { fileTools } from '../../src/tools/files.ts';
import { docxText } from '../../src/tools/parsing/docx.ts';
import { pdfText } from '../../src/tools/parsing/pdf.ts';
import { calling } from '../support/calls.js';
import { docx, docxBomb, pdf, UNEMBEDDED_CJK_FONT, xlsx } from '../support/documents.js';
import { folder } from '../support/gateway.js';

const { signal } = new AbortController();

test('a PDF is read with page marks, whatever its name', async () => {
  const workspace = folder({ 报告: pdf(['Revenue rose 12%', '']) });
  const { call } = calling(fileTools(NO_PERMISSIONS, folder()), { workspace });

  expect((await call('read_file', { path: '报告' })).text).toBe(
    '[Page 1 of 2]\nRevenue rose 12%\n\n[Page 2 of 2]\n[No text: blank or scanned]',
  );
});

test.each([
  ['scanned', pdf([''])],
  ['encrypted', pdf(['Secret'], { encrypted: true })],
  ['character maps', pdf(['O`Y}'], { font: UNEMBEDDED_CJK_FONT })],
  ['damaged', Buffer.from('%PDF-1.4\nand no more')],
])('a PDF without readable text says why: %s', async (why, bytes) => {
  await expect(pdfText(bytes)).rejects.toThrow(why);
});

test('a docx keeps its tables', async () => {
  const table = [
    ['地区', '销量'],
    ['华东', '1|2'],
  ];

  expect(await docxText(docx(['季度 &lt;报告&gt;', table]))).toBe(
    '季度 <报告>\n\n| 地区 | 销量 |\n| --- | --- |\n| 华东 | 1\\|2 |',
  );
});

test('each sheet of an xlsx is CSV, with dates as dates', async () => {
  const book = xlsx({
    销售: [
      ['a, "b"', null, 0.1 + 0.2],
      [{ date: 45292 }, { date: 45292.354166666664 }, { date: 0.75 }],
    ],
    Empty: [],
  });

  expect(await textOf('a.xlsx', book, signal)).toBe(
    '[Sheet: 销售]\n"a, ""b""",,0.3\n2024-01-01,2024-01-01 08:30:00,18:00:00\n\n[Sheet: Empty]\n[No cells]',
  );
});

const OLD = Buffer.from('d0cf11e0a1b11ae1', 'hex');

test.each([
  ['a.doc', OLD, 'old Office format'],
  ['a.xlsx', Buffer.concat([OLD, Buffer.from('EncryptedPackage', 'utf16le')]), 'encrypted'],
  ['a.pdf', Buffer.from('Just text'), 'not a .pdf file'],
  ['a.png', Buffer.from('89504e470d0a1a0a00', 'hex'), 'not text'],
])('%s is refused in plain words', async (name, bytes, why) => {
  await expect(textOf(name, bytes, signal)).rejects.toThrow(new RegExp(`^${name} cannot be read: .*${why}`));
});

test('a document that inflates to a gigabyte is given up', async () => {
  await expect(textOf('a.docx', docxBomb(), signal)).rejects.toThrow('MB of memory');
});
