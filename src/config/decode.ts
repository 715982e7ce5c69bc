/** Text as editors save it: UTF-8 with or without a BOM, UTF-16 with one, or GBK. Throws on anything else. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);

  for (const encoding of bytes.includes(0) ? [] : ['utf-8', 'gb18030']) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {}
  }
  throw new Error('it is not text in UTF-8, UTF-16 or GBK');
}
