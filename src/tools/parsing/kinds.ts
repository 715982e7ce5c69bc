// Tells documents apart by their bytes, since a name or a content type is often wrong.

export type DocumentKind = 'pdf' | 'docx' | 'xlsx';

const ZIP = Buffer.from('504b0304', 'hex');
const OLD_OFFICE = Buffer.from('d0cf11e0a1b11ae1', 'hex');
const ENCRYPTED = Buffer.from('EncryptedPackage', 'utf16le');

export function kindOf(bytes: Uint8Array): DocumentKind | 'old office' | 'encrypted office' | undefined {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const startsWith = (magic: Buffer) => file.subarray(0, magic.length).equals(magic);

  if (/^\W{0,16}%PDF-\d/.test(file.toString('latin1', 0, 32))) return 'pdf';
  if (startsWith(OLD_OFFICE)) return file.includes(ENCRYPTED) ? 'encrypted office' : 'old office';
  if (!startsWith(ZIP)) return undefined;

  // An archive's own names are listed at its end, after those of any document embedded in it.
  const [word, excel] = [file.lastIndexOf('word/document'), file.lastIndexOf('xl/workbook')];
  if (word === excel) return undefined;
  return word > excel ? 'docx' : 'xlsx';
}
