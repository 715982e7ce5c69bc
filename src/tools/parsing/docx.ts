import mammoth from 'mammoth';
import { markdownOf, parseHtml } from './markdown.ts';

export async function docxText(bytes: Uint8Array): Promise<string> {
  const { value } = await mammoth
    .convertToHtml(
      { buffer: Buffer.from(bytes) },
      { convertImage: mammoth.images.imgElement(async () => ({ src: '' })), externalFileAccess: false },
    )
    .catch(() => {
      throw new Error('it is a damaged Word file');
    });

  return markdownOf(parseHtml(value));
}
