// The content of a Slack message, as Markdown and attachments. Live messages and those in a thread are both read here.

import { z } from 'zod';
import type { Attachment, Heard } from '../../src/contracts/adapter.ts';
import type { Bot } from '../remote.ts';
import { readBlocks } from './blocks.ts';
import { Mentions } from './mrkdwn.ts';

/** The source of a file that came as an id alone, as those in channels shared between workspaces do. */
export const BY_ID = 'file:';

const optional = z.string().optional().catch(undefined);
const blocks = z.array(z.unknown()).catch([]);
const files = z
  .array(z.object({ id: optional, name: optional, subtype: optional, url_private: optional }))
  .catch([]);

const attached = z.object({
  is_share: z.boolean().catch(false),
  is_msg_unfurl: z.boolean().catch(false),
  from_url: optional,
  original_url: optional,
  app_unfurl_url: optional,
  author_id: optional,
  author_name: optional,
  pretext: optional,
  title: optional,
  text: optional,
  fields: z.array(z.object({ title: optional, value: optional })).catch([]),
  message_blocks: z.array(z.object({ message: z.object({ blocks }) })).catch([]),
  blocks,
  files,
});
type Attached = z.infer<typeof attached>;

export const content = z.object({
  text: z.string().catch(''),
  blocks,
  files,
  attachments: z.array(attached).catch([]),
});

export function readContent(message: z.infer<typeof content>, bot: Bot) {
  const mentions = new Mentions(bot);
  const shared = message.attachments.filter(({ is_share, is_msg_unfurl }) => is_share || is_msg_unfurl);
  // What is neither shared nor a link's preview is the sender's own: a pasted table, or the body of an alert.
  const own = message.attachments.filter(
    (each) => !shared.includes(each) && !(each.from_url ?? each.original_url ?? each.app_unfurl_url),
  );

  const parts = [
    readBlocks(message.blocks, mentions) || mentions.readMrkdwn(message.text),
    ...own.map((each) => readAttached(each, mentions)),
  ];
  return {
    text: mentions.spell(parts.filter(Boolean).join('\n\n')),
    mentions: [...mentions.others],
    mentionsBot: mentions.ofBot || message.text.includes(`<@${bot.id}>`),
    attachments: message.files.map(toAttachment),
    forwarded: shared.map((each) => readShared(each, bot)),
  };
}

/** A mention in a shared message calls nobody. */
function readShared(shared: Attached, bot: Bot): Heard {
  const mentions = new Mentions(bot);
  return {
    from: 'forward',
    sender: shared.author_name ?? shared.author_id ?? 'someone',
    text: mentions.spell(readAttached(shared, mentions)),
    attachments: shared.files.map(toAttachment),
  };
}

function readAttached(
  { blocks, message_blocks, pretext, title, text, fields }: Attached,
  mentions: Mentions,
) {
  const lines = [pretext, title, text, ...fields.map(({ title = '', value = '' }) => `${title}: ${value}`)];
  return (
    readBlocks([...blocks, ...message_blocks.flatMap(({ message }) => message.blocks)], mentions) ||
    mentions.readMrkdwn(lines.filter(Boolean).join('\n'))
  );
}

function toAttachment({ id = '', name = 'file', url_private }: z.infer<typeof files>[number]): Attachment {
  return { name, source: url_private ?? BY_ID + id };
}
