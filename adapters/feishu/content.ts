// The content of a Feishu message, of whichever type, as Markdown and attachments.

import { z } from 'zod';
import type { Attachment, Inbound } from '../../src/contracts/adapter.ts';
import { tryJson } from '../../src/contracts/text.ts';

export type Content = Pick<Inbound, 'text' | 'attachments' | 'unreadable'>;

const word = z.string().catch('');
const file = z.object({ file_key: z.string(), file_name: word });

const element = z.object({
  tag: word,
  text: word,
  href: word,
  user_id: word,
  image_key: word,
  language: word,
  emoji_type: word,
});
const post = z.object({ title: word, content: z.array(z.array(element)), files: z.array(file).catch([]) });

/** A post may sit under a locale's key. */
const localPost = z.union([
  post,
  z.record(z.string(), post).transform((locales) => Object.values(locales)[0]),
]);

const UNREADABLE = new Map<string, Inbound['unreadable']>([
  ['audio', 'audio'],
  ['media', 'video'],
  ['sticker', 'sticker'],
]);

/** Mentions are left as their keys, such as `@_user_1`. */
export function readContent(message: string, type: string, json: string): Content {
  const content = tryJson(json);
  const fileOf = ({ file_key, file_name }: z.infer<typeof file>) =>
    attachment(message, 'file', file_key, file_name || 'file');
  const imageOf = (key: string) => attachment(message, 'image', key, 'image.png');

  const text = type === 'text' ? z.object({ text: z.string() }).safeParse(content).data : undefined;
  if (text) return { text: text.text, attachments: [] };

  const image = type === 'image' ? z.object({ image_key: z.string() }).safeParse(content).data : undefined;
  if (image) return { text: '', attachments: [imageOf(image.image_key)] };

  const single = type === 'file' ? file.safeParse(content).data : undefined;
  if (single) return { text: '', attachments: [fileOf(single)] };

  const rich = type === 'post' ? localPost.safeParse(content).data : undefined;
  if (!rich) return { text: '', attachments: [], unreadable: UNREADABLE.get(type) ?? 'other' };

  const images = rich.content.flat().filter(({ tag }) => tag === 'img');
  return {
    text: [rich.title, ...rich.content.map((line) => line.map(toMarkdown).join(''))].join('\n').trim(),
    attachments: [...images.map(({ image_key }) => imageOf(image_key)), ...rich.files.map(fileOf)],
  };
}

function toMarkdown({ tag, text, href, user_id, language, emoji_type }: z.infer<typeof element>): string {
  switch (tag) {
    case 'a':
      return text && text !== href ? `[${text}](${href})` : href;
    case 'at':
      return user_id === 'all' ? '@_all' : user_id;
    case 'code_block':
      return `\`\`\`${language.toLowerCase()}\n${text.trimEnd()}\n\`\`\``;
    case 'hr':
      return '---';
    case 'emotion':
      return `:${emoji_type.toLowerCase()}:`;
    case 'media':
      return '[a video, which cannot be read]';
    default:
      return text;
  }
}

function attachment(message: string, type: 'file' | 'image', key: string, name: string): Attachment {
  return { name, source: [message, type, key].join(' ') };
}
