// A post, Feishu's rich text, as Markdown.

import { z } from 'zod';
import { codeBlock, link, styled } from '../markup.ts';

const word = z.string().catch('');
export const file = z.object({ file_key: z.string(), file_name: word });

const element = z.object({
  tag: word,
  text: word,
  href: word,
  user_id: word,
  user_name: word,
  image_key: word,
  file_key: word,
  file_name: word,
  language: word,
  emoji_type: word,
  style: z.array(z.string()).catch([]),
});
type Element = z.infer<typeof element>;

const post = z.object({ title: word, content: z.array(z.array(element)), files: z.array(file).catch([]) });

/** A post may sit under a locale's key, with its files inside or beside it. */
export function readPost(content: unknown) {
  const outer = z.record(z.string(), z.unknown()).catch({}).parse(content);
  const [found] = [outer, ...Object.values(outer)].flatMap((each) => post.safeParse(each).data ?? []);
  if (!found) return undefined;

  const elements = found.content.flat();
  const files = [
    ...post.shape.files.parse(outer.files),
    ...found.files,
    ...elements.filter(({ tag }) => tag === 'file'),
  ];
  return {
    text: [found.title, ...found.content.map((line) => line.map(toMarkdown).join(''))].join('\n').trim(),
    images: elements.filter(({ tag }) => tag === 'img').map(({ image_key }) => image_key),
    files: [...new Map(files.map((each) => [each.file_key, each])).values()],
  };
}

function toMarkdown({ tag, text, href, user_id, user_name, language, emoji_type, style }: Element): string {
  const styles = {
    bold: style.includes('bold'),
    italic: style.includes('italic'),
    strike: style.includes('lineThrough'),
    code: style.includes('codeInline'),
  };

  switch (tag) {
    case 'a':
      return styled(link(text, href), styles);
    case 'at':
      if (user_id === 'all') return '@_all';
      return user_id.startsWith('@_') ? user_id : `<at id=${user_id}>${user_name}</at>`;
    case 'code_block':
      return codeBlock(text, language);
    case 'hr':
      return '\n---';
    case 'emotion':
      return `:${emoji_type.toLowerCase()}:`;
    case 'media':
      return '[a video, which cannot be read]';
    default:
      return styled(text, styles);
  }
}
