// The entries of a tar file. The library reads its headers; its stream parser is not used, since it
// loses GBK names and inflates ahead of whoever counts the bytes.

import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Header } from 'tar';
import { MEGABYTE } from '../../contracts/units.ts';
import { damaged, decodeName, type Entry, whole } from './entry.ts';

const BLOCK = 512;
const NAME_FIELD = 100;
const MOST_EXTENSIONS = 8;

const KINDS: Partial<Record<Header['type'], Entry['kind']>> = {
  File: 'file',
  OldFile: 'file',
  ContiguousFile: 'file',
  Directory: 'folder',
  SymbolicLink: 'symlink',
  Link: 'hardlink',
};

/** Headers that describe the entry after them, or the whole archive. */
const EXTENSIONS: Header['type'][] = [
  'ExtendedHeader',
  'GlobalExtendedHeader',
  'NextFileHasLongPath',
  'NextFileHasLongLinkpath',
];

export async function* tarEntries(file: string, archive: string, gzipped: boolean): AsyncGenerator<Entry> {
  const raw = createReadStream(file);

  // A failure in the pipeline surfaces where its last stream is read.
  const stream = gzipped ? pipeline(raw, createGunzip(), () => {}) : raw;
  const tape = new Tape(stream);
  let last: string | undefined;

  try {
    for (let found = await nextHeader(tape); found; found = await nextHeader(tape)) {
      const { length, ...entry } = found;
      const end = tape.position + padded(length);
      last = entry.name;

      yield { ...entry, content: () => contentOf(tape, length, archive, entry.name) };
      await tape.skip(end - tape.position);
    }

    // Gzip's checksum comes after the padding that follows the last entry.
    await whole(tape.upTo(MEGABYTE));
  } catch {
    throw damaged(archive, last);
  } finally {
    stream.destroy();
  }
}

async function* contentOf(tape: Tape, length: number, archive: string, name: string): AsyncGenerator<Buffer> {
  try {
    yield* tape.exactly(length);
  } catch {
    throw damaged(archive, name);
  }
}

async function nextHeader(tape: Tape): Promise<(Omit<Entry, 'content'> & { length: number }) | undefined> {
  const { Header, Pax } = await import('tar');
  const long: { path?: string; linkpath?: string } = {};
  let extended = 0;

  for (let count = 0; count <= MOST_EXTENSIONS; count++) {
    const block = await whole(tape.exactly(BLOCK));

    // The long name is passed in, since a short one that was cut after a slash would pass for a folder.
    const header = new Header(block, 0, long);
    if (header.nullBlock) return undefined;

    const { type, size: length = 0, mode = 0 } = header;
    if (!header.cksumValid || !(length >= 0)) break;

    if (!EXTENSIONS.includes(type)) {
      return {
        name: long.path ?? shortName(header, block),
        kind: KINDS[type] ?? 'special',
        size: length + extended,
        length,
        executable: (mode & 0o100) !== 0,
        target: long.linkpath ?? header.linkpath ?? '',
      };
    }

    if (length > MEGABYTE) break;
    const body = (await whole(tape.exactly(padded(length)))).subarray(0, length);
    extended += length;

    if (type === 'NextFileHasLongPath') long.path = textOf(body);
    if (type === 'NextFileHasLongLinkpath') long.linkpath = textOf(body);
    if (type === 'ExtendedHeader') {
      const { path, linkpath } = Pax.parse(body.toString());
      if (path) long.path = String(path);
      if (linkpath) long.linkpath = String(linkpath);
    }
  }
  throw new Error('Not a tar header');
}

/** The library reads every name as UTF-8, so the name field is read again. */
function shortName({ path = '' }: Header, block: Buffer): string {
  const field = untilNul(block.subarray(0, NAME_FIELD));
  return path.replace(field.toString(), () => decodeName(field));
}

function textOf(bytes: Buffer): string {
  return decodeName(untilNul(bytes));
}

function untilNul(bytes: Buffer): Buffer {
  return bytes.includes(0) ? bytes.subarray(0, bytes.indexOf(0)) : bytes;
}

function padded(length: number): number {
  return Math.ceil(length / BLOCK) * BLOCK;
}

/** A stream, read by lengths. */
class Tape {
  position = 0;
  private held: Buffer = Buffer.alloc(0);
  private readonly chunks: AsyncIterator<Buffer>;

  constructor(stream: Readable) {
    this.chunks = stream[Symbol.asyncIterator]();
  }

  async *upTo(length: number): AsyncGenerator<Buffer> {
    const end = this.position + length;

    while (this.position < end) {
      if (this.held.length === 0) {
        const next = await this.chunks.next();
        if (next.done) return;
        this.held = next.value;
      }

      const piece = this.held.subarray(0, end - this.position);
      this.held = this.held.subarray(piece.length);
      this.position += piece.length;
      yield piece;
    }
  }

  async *exactly(length: number): AsyncGenerator<Buffer> {
    const end = this.position + length;

    yield* this.upTo(length);
    if (this.position < end) throw new Error('The stream ends early');
  }

  async skip(length: number): Promise<void> {
    for await (const _piece of this.exactly(length));
  }
}
