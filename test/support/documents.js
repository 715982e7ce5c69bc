// The smallest valid PDF, docx and xlsx files, made from their specifications.

import { constants, crc32, deflateRawSync } from 'node:zlib';

/** 你好 */
export const GBK_HELLO = Buffer.from('c4e3bac3', 'hex');

const OFFICE = 'http://schemas.openxmlformats.org';
const RELATION = `${OFFICE}/officeDocument/2006/relationships`;

const LATIN_FONT = '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>';

export const UNEMBEDDED_CJK_FONT = `<< /Type /Font /Subtype /Type0 /BaseFont /STSong-Light /Encoding /UniGB-UCS2-H
  /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /STSong-Light
  /FontDescriptor << /Type /FontDescriptor /FontName /STSong-Light /Flags 6 >>
  /CIDSystemInfo << /Registry (Adobe) /Ordering (GB1) /Supplement 2 >> >>] >>`;

export function pdf(pages, { encrypted = false, font = LATIN_FONT } = {}) {
  const kids = pages.map((_, index) => `${4 + index * 2} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} /MediaBox [0 0 612 792] >>`,
    font,
    ...pages.flatMap((text, index) => {
      const stream = text ? `BT /F1 12 Tf 72 720 Td (${text}) Tj ET` : '0 0 99 99 re f';
      return [
        `<< /Type /Page /Parent 2 0 R /Resources << /Font << /F1 3 0 R >> >> /Contents ${5 + index * 2} 0 R >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];

  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }

  const key = `<${'ab'.repeat(32)}>`;
  const lock = encrypted
    ? `/ID [<01> <01>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`
    : '';
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${lock} >>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF\n`);
}

/** A block is a paragraph's text, or the rows of a table. */
export function docx(blocks) {
  const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
  const row = (cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('')}</w:tr>`;
  const body = blocks.map((block) =>
    Array.isArray(block) ? `<w:tbl>${block.map(row).join('')}</w:tbl>` : paragraph(block),
  );

  return zip({
    '_rels/.rels': relations([['officeDocument', 'word/document.xml']]),
    'word/document.xml': `<w:document xmlns:w="${OFFICE}/wordprocessingml/2006/main"><w:body>${body.join('')}</w:body></w:document>`,
  });
}

/** A cell is a string, a number, null, or `{ date: serial }`. */
export function xlsx(sheets) {
  const main = `xmlns="${OFFICE}/spreadsheetml/2006/main"`;
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  const row = (cells, index) =>
    `<row r="${index + 1}">${cells.map((value, column) => cell(value, `${'ABCDEF'[column]}${index + 1}`)).join('')}</row>`;

  return zip({
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${RELATION}"><sheets>${listed.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations([
      ...names.map((_, index) => ['worksheet', `worksheets/sheet${index + 1}.xml`]),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': `<styleSheet ${main}><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, index) => [
        `xl/worksheets/sheet${index + 1}.xml`,
        `<worksheet ${main}><sheetData>${sheets[name].map(row).join('')}</sheetData></worksheet>`,
      ]),
    ),
  });
}

/** A docx of about 1 MB that inflates to 1 GB. */
export function docxBomb() {
  const megabyte = deflateRawSync(Buffer.alloc(2 ** 20, ' '), { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([...Array(1024).fill(megabyte), deflateRawSync('')]);
  return zip({ 'word/document.xml': { packed, size: 2 ** 30, crc: 0 } });
}

function cell(value, at) {
  if (value === null) return '';
  if (typeof value === 'string') return `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
  return typeof value === 'number'
    ? `<c r="${at}"><v>${value}</v></c>`
    : `<c r="${at}" s="1"><v>${value.date}</v></c>`;
}

function relations(targets) {
  const listed = targets.map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATION}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${OFFICE}/package/2006/relationships">${listed.join('')}</Relationships>`;
}

function zip(files) {
  const short = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  const long = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const deflated = (text) => ({
    packed: deflateRawSync(text),
    size: Buffer.byteLength(text),
    crc: crc32(text),
  });

  let body = Buffer.alloc(0);
  let index = Buffer.alloc(0);

  for (const [path, content] of Object.entries(files)) {
    const { packed, size, crc } = typeof content === 'string' ? deflated(content) : content;
    const name = Buffer.from(path);
    const header = [short(20, 0, 8, 0, 33), long(crc, packed.length, size), short(name.length, 0)];

    index = Buffer.concat([
      index,
      long(0x02014b50),
      short(20),
      ...header,
      short(0, 0, 0),
      long(0, body.length),
      name,
    ]);
    body = Buffer.concat([body, long(0x04034b50), ...header, name, packed]);
  }

  const count = Object.keys(files).length;
  return Buffer.concat([
    body,
    index,
    long(0x06054b50),
    short(0, 0, count, count),
    long(index.length, body.length),
    short(0),
  ]);
}
