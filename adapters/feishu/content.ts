// The content of a Feishu message, of whichever type, as Markdown and attachments. Live messages, quoted ones and
// those in a thread or a bundle are all read here.

import { z } from 'zod';
import { type Attachment, EVERYONE, type Inbound } from '../../src/contracts/adapter.ts';
import { tryJson } from '../../src/contracts/text.ts';
import { BOT, mention, spellMentions } from '../mentions.ts';
import type { Bot } from '../remote.ts';
import { readCard } from './card.ts';
import { file, readPost } from './post.ts';

type Content = Pick<Inbound, 'text' | 'attachments' | 'unreadable'>;

interface Mention {
  key: string;
  id: string;
  name: string;
}

const UNREADABLE = new Map<string, Inbound['unreadable']>([
  ['audio', 'audio'],
  ['media', 'video'],
  ['sticker', 'sticker'],
]);

/** A mention is a key, or a tag in Markdown and in what the bot itself has sent. */
export const MENTION = /@_(?:user_\d+|all(?![a-z_]))|<at (?:user_)?id="?([\w-]+)"?>([^<]*)<\/at>/g;

/** Mentions are left as they are. */
export function readContent(message: string, type: string, json: string): Content {
  const content = tryJson(json);
  const fileOf = ({ file_key, file_name }: z.infer<typeof file>) =>
    attachment(message, 'file', file_key, file_name || 'file');
  const imageOf = (key: string, at = 0) =>
    attachment(message, 'image', key, at === 0 ? 'image.png' : `image-${at + 1}.png`);

  const text = type === 'text' ? z.object({ text: z.string() }).safeParse(content).data : undefined;
  if (text) return { text: text.text, attachments: [] };

  const image = type === 'image' ? z.object({ image_key: z.string() }).safeParse(content).data : undefined;
  if (image) return { text: '', attachments: [imageOf(image.image_key)] };

  const single = type === 'file' ? file.safeParse(content).data : undefined;
  if (single) return { text: '', attachments: [fileOf(single)] };

  const post = type === 'post' ? readPost(content) : undefined;
  if (post) return { text: post.text, attachments: [...post.images.map(imageOf), ...post.files.map(fileOf)] };

  const card = type === 'interactive' ? readCard(content) : undefined;
  if (card) return { text: card, attachments: [] };

  return { text: '', attachments: [], unreadable: UNREADABLE.get(type) ?? 'other' };
}

/** Puts names in place of mentions, and gives the ids of the others who are mentioned. */
export function readMentions(source: string, known: Mention[], bot: Bot) {
  const others = new Set(known.filter(({ key, id }) => key !== '@_all' && id !== bot.id).map(({ id }) => id));

  const marked = source.replace(MENTION, (whole, tagged?: string, label?: string) => {
    if (whole === '@_all' || tagged === 'all') {
      others.add(EVERYONE);
      return mention('all');
    }

    const { id = tagged, name = label } = known.find(({ key, id }) => key === whole || id === tagged) ?? {};
    if (!id) return whole;
    return id === bot.id ? BOT : mention(name || id);
  });
  return { text: spellMentions(marked, bot.name), mentions: [...others] };
}

function attachment(message: string, type: 'file' | 'image', key: string, name: string): Attachment {
  return { name, source: [message, type, key].join(' ') };
}
