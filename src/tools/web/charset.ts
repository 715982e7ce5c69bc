import { decodeText } from '../../config/decode.ts';

const IN_HEADER = /charset\s*=\s*["']?([\w-]+)/i;
const IN_MARKUP = /<(?:meta|\?xml)\b[^>]*?(?:charset|encoding)\s*=\s*["']?([\w-]+)/i;
const BOM = /^(efbbbf|fffe|feff)/;

/** Servers often declare this by default, whatever they send, and any bytes are valid in it. */
const LATIN = /^(iso-8859-1|latin1|us-ascii|windows-1252)$/i;

/** The text of a response: by its BOM, its header or its markup, or else by trying. Undefined if it is not text. */
export function decodeResponse(bytes: Buffer, contentType: string): string | undefined {
  if (BOM.test(bytes.toString('hex', 0, 3))) return attempt(() => decodeText(bytes));

  const declared = [IN_HEADER.exec(contentType)?.[1], IN_MARKUP.exec(bytes.toString('latin1', 0, 4096))?.[1]]
    .filter((label) => label !== undefined)
    .map((label) => label.replace(/^(gb2312|gbk)$/i, 'gb18030'));

  const latin = declared.filter((label) => LATIN.test(label));
  const likely = [...declared.filter((label) => !LATIN.test(label)), 'utf-8', ...latin];
  const decode = (label: string, fatal: boolean) =>
    attempt(() => new TextDecoder(label, { fatal }).decode(bytes));

  if (bytes.includes(0) && !declared.some((label) => /^utf-16/i.test(label))) return undefined;

  for (const label of likely) {
    const text = decode(label, true);
    if (text !== undefined) return text;
  }

  // A few bad bytes do not make a page unreadable. Where they are most of what is not ASCII, its label is wrong.
  const lossy = decode(declared[0] ?? 'utf-8', false) ?? bytes.toString();
  const sample = lossy.slice(0, 100_000).replace(/[\s -~]+/g, '');
  const isMislabelled = sample.split('\uFFFD').length - 1 > sample.length / 3;

  return (isMislabelled && decode('gb18030', true)) || lossy;
}

function attempt(decode: () => string): string | undefined {
  try {
    return decode();
  } catch {
    return undefined;
  }
}
