// Slack's blocks as Markdown. Mentions are handed to `Mentions`, which marks them and keeps count.

import { z } from 'zod';
import { codeBlock, link, styled, table } from '../markup.ts';
import type { Mentions } from './mrkdwn.ts';

const word = z.string().catch('');
const flag = z.boolean().optional();

const inline = z.object({
  type: word,
  text: word,
  url: word,
  name: word,
  range: word,
  fallback: word,
  user_id: word,
  channel_id: word,
  usergroup_id: word,
  style: z.object({ bold: flag, italic: flag, strike: flag, code: flag }).catch({}),
});
type Inline = z.infer<typeof inline>;

const section = z.object({ elements: z.array(inline) });
const part = z.union([
  z.object({
    type: z.literal('rich_text_list'),
    style: word,
    indent: z.int().min(0).max(8).catch(0),
    offset: z.number().catch(0),
    elements: z.array(section),
  }),
  section.extend({
    type: z.enum(['rich_text_section', 'rich_text_quote', 'rich_text_preformatted']),
    language: word,
  }),
]);

const richText = z.object({ type: z.literal('rich_text'), elements: z.array(part) });
const label = z.object({ text: word });
const cell = z
  .union([richText, label.extend({ type: z.literal('raw_text') })])
  .catch({ type: 'raw_text', text: '' });

const block = z.discriminatedUnion('type', [
  richText,
  z.object({ type: z.literal('table'), rows: z.array(z.array(cell)) }),
  z.object({ type: z.literal('markdown'), text: word }),
  z.object({ type: z.enum(['section', 'header']), text: label.optional(), fields: z.array(label).catch([]) }),
  z.object({ type: z.literal('context'), elements: z.array(label) }),
]);

/** Blocks of other kinds, such as buttons and dividers, hold nothing to read. */
export function readBlocks(blocks: unknown[], mentions: Mentions): string {
  return blocks
    .flatMap((each) => block.safeParse(each).data ?? [])
    .map((each) => readBlock(each, mentions))
    .filter(Boolean)
    .join('\n\n');
}

function readBlock(each: z.infer<typeof block>, mentions: Mentions): string {
  const labels = (all: ({ text: string } | undefined)[]) =>
    all.flatMap((one) => (one?.text ? mentions.readMrkdwn(one.text) : [])).join('\n');

  switch (each.type) {
    case 'rich_text':
      return each.elements.map((one) => readPart(one, mentions)).reduce(joinParts, '');
    case 'table':
      return table(
        each.rows.map((row) =>
          row.map((one) => (one.type === 'raw_text' ? one.text : readBlock(one, mentions))),
        ),
      );
    case 'markdown':
      return each.text;
    case 'context':
      return labels(each.elements);
    default:
      return labels([each.text, ...each.fields]);
  }
}

/** Without a blank line, the words after a list or a quote would belong to it. An inner list needs none. */
function joinParts(before: string, next: string): string {
  return before ? `${before.trimEnd()}${next.startsWith('    ') ? '\n' : '\n\n'}${next}` : next;
}

function readPart(each: z.infer<typeof part>, mentions: Mentions): string {
  const words = (elements: Inline[]) => elements.map((one) => readInline(one, mentions)).join('');

  switch (each.type) {
    case 'rich_text_list': {
      const marker = (at: number) => (each.style === 'ordered' ? `${each.offset + at + 1}.` : '-');
      const indent = '    '.repeat(each.indent);
      return each.elements.map(({ elements }, at) => `${indent}${marker(at)} ${words(elements)}`).join('\n');
    }
    case 'rich_text_quote':
      return words(each.elements).trimEnd().replace(/^/gm, '> ');
    case 'rich_text_preformatted':
      return codeBlock(
        each.elements.map((one) => one.text || readInline(one, mentions)).join(''),
        each.language,
      );
    default:
      return words(each.elements);
  }
}

function readInline(each: Inline, mentions: Mentions): string {
  switch (each.type) {
    case 'user':
      return mentions.person(each.user_id);
    case 'broadcast':
      return mentions.many(each.range);
    case 'usergroup':
      return mentions.many(each.usergroup_id);
    case 'channel':
      return `#${each.channel_id}`;
    case 'emoji':
      return `:${each.name}:`;
    default:
      return styled(link(each.text || each.fallback, each.url), each.style);
  }
}
