// The entries of a zip file.

import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import type { Entry as ZipEntry, ZipFile } from 'yauzl';
import { MEGABYTE } from '../../contracts/units.ts';
import { Refusal } from '../../outbox/wording.ts';
import { damaged, decodeName, type Entry, shown, whole } from './entry.ts';

const LOCAL_HEADER = { signature: 'PK\x03\x04', nameLengthAt: 26, nameAt: 30 };
const UNICODE_PATH = { id: 0x7075, crcAt: 1, nameAt: 5 };
const MODE = { type: 0o170000, file: 0o100000, folder: 0o040000, symlink: 0o120000 };
const LONGEST_TARGET = 4096;

export async function* zipEntries(file: string, archive: string): AsyncGenerator<Entry> {
  const { openPromise } = await import('yauzl');
  const zip = await openPromise(file, { decodeStrings: false, autoClose: false }).catch(async () => {
    throw damaged(archive, await lastNameIn(file));
  });

  try {
    for await (const entry of zip.eachEntry()) yield await entryOf(zip, entry, archive);
  } catch (error) {
    throw error instanceof Refusal ? error : damaged(archive);
  } finally {
    zip.close();
  }
}

async function entryOf(zip: ZipFile, entry: ZipEntry, archive: string): Promise<Entry> {
  const name = nameOf(entry);
  if (entry.isEncrypted()) throw new Refusal((w) => w.source.encrypted(archive, shown(name)));
  if (!entry.canDecodeFileData()) throw new Refusal((w) => w.source.oddCompression(archive, shown(name)));

  const mode = entry.externalFileAttributes >>> 16;
  const kind = kindOf(name, mode);
  const size = entry.uncompressedSize;
  if (kind === 'symlink' && size > LONGEST_TARGET) throw damaged(archive, name);

  const content = () => contentOf(zip, entry, archive);
  const target = kind === 'symlink' ? decodeName(await whole(content())) : '';
  return { name, kind, size, executable: (mode & 0o100) !== 0, target, content };
}

async function* contentOf(zip: ZipFile, entry: ZipEntry, archive: string): AsyncGenerator<Buffer> {
  let checksum = 0;

  try {
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch {
    throw damaged(archive, nameOf(entry));
  }

  if (checksum !== entry.crc32) throw damaged(archive, nameOf(entry));
}

function kindOf(name: string, mode: number): Entry['kind'] {
  const type = mode & MODE.type;

  if (type === MODE.folder || /[/\\]$/.test(name)) return 'folder';
  if (type === MODE.symlink) return 'symlink';
  return type === MODE.file || type === 0 ? 'file' : 'special';
}

/** Some tools add the name in UTF-8, with a checksum of the name that it stands for. */
function nameOf({ fileNameRaw, extraFields }: ZipEntry): string {
  const { id, crcAt, nameAt } = UNICODE_PATH;
  const added = extraFields.find((field) => field.id === id && field.data.length > nameAt)?.data;

  return decodeName(added?.readUInt32LE(crcAt) === crc32(fileNameRaw) ? added.subarray(nameAt) : fileNameRaw);
}

/** A zip that was cut off has lost its index, but each entry also begins with its own name. */
async function lastNameIn(file: string): Promise<string | undefined> {
  const { signature, nameLengthAt, nameAt } = LOCAL_HEADER;
  const { size } = await stat(file);
  const tail = await whole(createReadStream(file, { start: Math.max(0, size - 8 * MEGABYTE) }));

  const start = tail.lastIndexOf(signature);
  if (start < 0 || start + nameAt >= tail.length) return undefined;

  const header = tail.subarray(start);
  return decodeName(header.subarray(nameAt, nameAt + header.readUInt16LE(nameLengthAt)));
}
