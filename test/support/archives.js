// Archives written byte by byte, so that they can be as odd as real ones.
//
// `files` maps a name to text, bytes or `{ content, executable, link, hardlink, fifo, encrypted, statedSize }`.
// A list of `[name, file]` pairs allows a name twice, or a name as raw bytes.

import { crc32, deflateRawSync, gzipSync } from 'node:zlib';

export function zipOf(files, { utf8Flag = true, stored = false } = {}) {
  const bodies = [];
  const index = [];
  let offset = 0;

  for (const { name, content, link, encrypted, statedSize, mode } of entriesOf(files)) {
    const bytes = link ? Buffer.from(link) : content;
    const data = stored ? bytes : deflateRawSync(bytes);
    const fields = Buffer.concat([
      shorts(20, (utf8Flag ? 0x800 : 0) | (encrypted ? 1 : 0), stored ? 0 : 8, 0, 0x21),
      longs(crc32(bytes), data.length, statedSize ?? bytes.length),
      shorts(name.length, 0),
    ]);

    const body = Buffer.concat([longs(0x04034b50), fields, name, data]);
    index.push(
      longs(0x02014b50),
      shorts(0x314),
      fields,
      shorts(0, 0, 0),
      longs(mode * 2 ** 16, offset),
      name,
    );
    bodies.push(body);
    offset += body.length;
  }

  const directory = Buffer.concat(index);
  const end = [
    longs(0x06054b50),
    shorts(0, 0, bodies.length, bodies.length),
    longs(directory.length, offset),
  ];
  return Buffer.concat([...bodies, directory, ...end, shorts(0)]);
}

export function tarOf(files, { gzip = false } = {}) {
  const blocks = entriesOf(files).flatMap(({ name, content, link, hardlink, fifo, mode }) => {
    const type = (link && '2') || (hardlink && '1') || (fifo && '6') || '0';
    const longName = name.length > 100 ? tarEntry(Buffer.from('././@LongLink'), name, 'L', 0) : [];

    return [...longName, ...tarEntry(name, content, type, mode, link ?? hardlink)];
  });

  const tar = Buffer.concat([...blocks, Buffer.alloc(1024)]);
  return gzip ? gzipSync(tar) : tar;
}

function tarEntry(name, content, type, mode, target = '') {
  const header = Buffer.alloc(512);
  const octal = (value, digits) => value.toString(8).padStart(digits, '0');

  name.copy(header, 0, 0, 100);
  header.write(octal(mode & 0o777, 7), 100);
  header.write(octal(content.length, 11), 124);
  header.write(`        ${type}${target}`, 148);
  header.write('ustar\x0000', 257);

  const checksum = header.reduce((sum, byte) => sum + byte);
  header.write(`${octal(checksum, 6)}\0`, 148);
  return [header, content, Buffer.alloc(-content.length & 511)];
}

function entriesOf(files) {
  return (Array.isArray(files) ? files : Object.entries(files)).map(([name, given]) => {
    const file = typeof given === 'string' || given instanceof Uint8Array ? { content: given } : given;
    const type = (file.link && 0o120000) || (file.fifo && 0o010000) || 0o100000;
    const mode = type | (file.executable ? 0o755 : 0o644);

    return { ...file, name: Buffer.from(name), content: Buffer.from(file.content ?? ''), mode };
  });
}

function shorts(...values) {
  return Buffer.from(Uint16Array.from(values).buffer);
}

function longs(...values) {
  return Buffer.from(Uint32Array.from(values).buffer);
}
