// The text of a file, whatever its format.

import { createHash } from 'node:crypto';
import { decodeText } from '../config/decode.ts';
import { messageOf } from '../contracts/text.ts';
import { MEGABYTE } from '../contracts/units.ts';
import { Shelf } from './paging.ts';
import { apart } from './parsing/apart.ts';
import { LARGEST_FILE_BYTES } from './parsing/jobs.ts';
import { kindOf } from './parsing/kinds.ts';

const parsed = new Shelf<{ text: string }>();

/** Reads PDF, docx, xlsx and plain text. For anything else it throws an error that names the file and says why. */
export async function textOf(name: string, bytes: Uint8Array, signal: AbortSignal): Promise<string> {
  try {
    return await read(name, bytes, signal);
  } catch (error) {
    signal.throwIfAborted();
    throw new Error(`${name} cannot be read: ${messageOf(error)}`);
  }
}

async function read(name: string, bytes: Uint8Array, signal: AbortSignal): Promise<string> {
  if (bytes.length > LARGEST_FILE_BYTES) throw new Error(`it is over ${LARGEST_FILE_BYTES / MEGABYTE} MB`);

  const kind = kindOf(bytes);
  if (kind === 'encrypted office') throw new Error('it is encrypted. Ask for a copy without a password');
  if (kind === 'old office')
    throw new Error('it is in an old Office format (.doc, .xls, .ppt). Ask for it as .docx, .xlsx or PDF');

  if (!kind) {
    const claimed = /\.(pdf|docx|xlsx)$/i.exec(name)?.[0];
    if (claimed) throw new Error(`despite its name, it is not a ${claimed} file, or it is damaged`);
    return decodeText(bytes);
  }

  const key = createHash('sha256').update(bytes).digest('hex');
  const kept = parsed.get(key);
  if (kept) return kept.text;

  const text = await apart({ name: 'document', input: { kind, bytes } }, signal);
  return parsed.put(key, { text }).text;
}
