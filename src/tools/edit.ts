// Replaces a passage in a text file, and leaves its encoding, its BOM and its line endings as they were.

import { decodeText } from '../config/decode.ts';
import { kindOf } from './parsing/kinds.ts';

interface Edit {
  path: string;
  old: string;
  new: string;
}

type Encode = (text: string) => Buffer | undefined;

const BOM = '\uFEFF';

const ENCODINGS: Encode[] = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(BOM + text),
  (text) => Buffer.from(BOM + text, 'utf16le'),
  (text) => Buffer.from(BOM + text, 'utf16le').swap16(),
  toGbk,
];

/** `converted` is set where the result could not be written in the old encoding, and is UTF-8. */
export function applyEdit(before: Buffer, edit: Edit): { bytes: Buffer; converted: boolean } {
  const text = editable(before, edit.path);
  const after = replaced(text, edit);

  // The file's encoding is the one that gives its bytes back.
  const bytes = ENCODINGS.find((encode) => encode(text)?.equals(before))?.(after);
  return { bytes: bytes ?? Buffer.from(after), converted: !bytes };
}

/** Whether a file reads as it would after this edit. */
export function showsEdit(bytes: Buffer, edit: Edit): boolean {
  const [text, old, fresh] = [withLf(decodeText(bytes)), withLf(edit.old), withLf(edit.new)];
  return fresh ? text.includes(fresh) : !text.includes(old);
}

function editable(bytes: Buffer, path: string): string {
  if (kindOf(bytes))
    throw new Error(`${path} is a document, which an edit as text would corrupt. Write a new file instead`);

  try {
    return decodeText(bytes);
  } catch {
    throw new Error(`${path} is not a text file, and cannot be edited`);
  }
}

function replaced(text: string, edit: Edit): string {
  // A model writes \n, whatever the file has.
  const isCrlf = text.includes('\r\n') && !(/(?<!\r)\n/.test(text) && text.includes(edit.old));
  const asInFile = (passage: string) => (isCrlf ? withLf(passage).replaceAll('\n', '\r\n') : passage);
  const pieces = text.split(asInFile(edit.old));

  if (pieces.length === 1)
    throw new Error(`That text is not in ${edit.path}. Read the file and copy it exactly`);
  if (pieces.length > 2) throw new Error(`That text occurs ${pieces.length - 1} times. Give more around it`);
  return pieces.join(asInFile(edit.new));
}

function withLf(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

function toGbk(text: string): Buffer | undefined {
  const codes = gbkCodes();
  const bytes = Buffer.alloc(text.length * 2);
  let length = 0;

  for (const character of text) {
    const code = character < '\x80' ? character.charCodeAt(0) : codes.get(character);
    if (code === undefined) return undefined;
    length = bytes.writeUIntBE(code, length, code > 0xff ? 2 : 1);
  }
  return bytes.subarray(0, length);
}

/** Node decodes GBK but does not encode it, so the table is read backwards. */
function gbkCodes(): Map<string, number> {
  const decoder = new TextDecoder('gb18030');
  const codes = new Map<string, number>();

  for (let code = 0xfefe; code >= 0x8140; code--) {
    const character = decoder.decode(Uint8Array.of(code >> 8, code & 0xff));
    if (!character.includes('\uFFFD')) codes.set(character, code);
  }
  return codes;
}
