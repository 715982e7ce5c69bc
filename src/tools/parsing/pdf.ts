import { getDocumentProxy } from 'unpdf';
import { MOST_CHARACTERS } from './jobs.ts';

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

const LACKS_MAPS = 'it uses CJK fonts whose character maps are not embedded';

/** The library ships no character maps, and without one it drops a font's text in silence. This notices. */
class NoFontData {
  static mapWanted = false;

  async fetch({ kind }: { kind: string }): Promise<never> {
    NoFontData.mapWanted ||= kind === 'cMapUrl';
    throw new Error('not available');
  }
}

export async function pdfText(bytes: Uint8Array): Promise<string> {
  NoFontData.mapWanted = false;

  const pdf = await open(bytes);
  const pages: string[] = [];

  for (let length = 0; pages.length < pdf.numPages && length <= MOST_CHARACTERS; ) {
    const text = await pageText(pdf, pages.length + 1);
    pages.push(text);
    length += text.length;
  }

  if (!pages.some(Boolean)) {
    const cause = NoFontData.mapWanted ? LACKS_MAPS : 'it is probably scanned, and there is no OCR here';
    throw new Error(`no text can be extracted, since ${cause}`);
  }

  const warning = NoFontData.mapWanted ? [`[Some text is missing, since ${LACKS_MAPS}]`] : [];
  const marked = pages.map(
    (text, index) => `[Page ${index + 1} of ${pdf.numPages}]\n${text || '[No text: blank or scanned]'}`,
  );
  return [...warning, ...marked].join('\n\n');
}

async function open(bytes: Uint8Array): Promise<Pdf> {
  try {
    // The library refuses a Buffer, and takes over the memory of what it is given.
    return await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, BinaryDataFactory: NoFontData });
  } catch (error) {
    const locked = error instanceof Error && error.name === 'PasswordException';
    throw new Error(locked ? 'it is encrypted. Ask for a copy without a password' : 'it is a damaged PDF');
  }
}

async function pageText(pdf: Pdf, number: number): Promise<string> {
  const page = await pdf.getPage(number);
  const { items } = await page.getTextContent();
  page.cleanup();

  const text = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('');

  // Many Chinese PDFs map common characters to the radicals that look the same.
  return text.replace(/[\u2F00-\u2FD5]/g, (radical) => radical.normalize('NFKC')).trim();
}
