// One entry of an archive, whatever its format.

import { isUtf8 } from 'node:buffer';
import { oneLine } from '../../contracts/text.ts';
import { Refusal } from '../../outbox/wording.ts';

export interface Entry {
  name: string;
  kind: 'file' | 'folder' | 'symlink' | 'hardlink' | 'special';
  /** No more than this is ever inflated for it: a reader fails on an entry that understates its size. */
  size: number;
  executable: boolean;
  /** Where a link points. */
  target: string;
  /** Can be read only until the next entry is asked for. */
  content(): AsyncIterable<Buffer>;
}

/** Flags are no guide: macOS writes UTF-8 without saying so, and Chinese Windows writes GBK. */
export function decodeName(bytes: Buffer): string {
  return isUtf8(bytes) ? bytes.toString() : new TextDecoder('gb18030').decode(bytes);
}

/** A name that a stranger chose, made fit to stand in a message. */
export function shown(name: string): string {
  return oneLine(name.replace(/[\p{C}`]/gu, '?'), 160);
}

export function damaged(archive: string, entry?: string): Refusal {
  return new Refusal((w) => w.source.damaged(archive, entry && shown(entry)));
}

export async function whole(chunks: AsyncIterable<Buffer>): Promise<Buffer> {
  const all: Buffer[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}
