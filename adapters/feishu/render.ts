// A message in each of the formats that Feishu has.

import type { Root } from 'mdast';
import type { z } from 'zod';
import type { Address, Button, Outgoing } from '../../src/contracts/adapter.ts';
import { clip } from '../../src/contracts/text.ts';
import { flatten, footnote, withoutRule } from '../markdown/flatten.ts';
import { descendants, isPlain, parse } from '../markdown/parse.ts';
import { toPlain } from '../markdown/plain.ts';
import { defuse, toPlatformMarkdown } from '../markdown/write.ts';
import type { buttonValue } from './parse.ts';

export interface Rendering {
  msg_type: 'interactive' | 'post' | 'text' | 'file';
  content: string;
}

/** A request may be 30 KB. The content is JSON inside JSON, and the footer and the buttons need room too. */
const MOST_BYTES = 20_000;
const MOST_TABLES = 3;
const LONGEST_FOOTER = 2000;
const LONGEST_LABEL = 40;

export function fits(tree: Root): boolean {
  const bytes = Buffer.byteLength(JSON.stringify(JSON.stringify(toPlatformMarkdown(tree))));
  return bytes <= MOST_BYTES && tablesIn(tree) <= MOST_TABLES;
}

/** The lightest format that can carry the message, then the plainer ones to try if Feishu refuses it. */
export function renderings(whole: Outgoing, to: Address): Rendering[] {
  const message = { ...whole, footer: whole.footer && clip(whole.footer, LONGEST_FOOTER) };
  const tree = parse(message.text);
  const plain = text(message, to);

  // A post shows a table as raw pipes in some clients.
  if (tablesIn(tree) > 0) return [card(message, to), plain];
  if (message.footer || message.buttons?.length) return [card(message, to), post(message, tree, to), plain];
  return isPlain(tree) ? [plain] : [post(message, tree, to), plain];
}

export function card(message: Outgoing, to: Address): Rendering {
  const { footer, buttons = [] } = message;
  const tree = parse(message.text);
  const mention = mentions(message, to) ? `<at id=${to.user}></at>\n\n` : '';
  const note = {
    tag: 'plain_text',
    content: defuse(clip(footer ?? '', LONGEST_FOOTER)),
    text_size: 'notation',
    text_color: 'grey',
  };

  const elements = [
    { tag: 'markdown', content: mention + toPlatformMarkdown(tree) },
    ...(footer ? [{ tag: 'div', text: note }] : []),
    ...(buttons.length > 0
      ? [{ tag: 'column_set', flex_mode: 'flow', columns: buttons.map((each) => column(each, to)) }]
      : []),
  ];
  const config = { update_multi: true, summary: { content: defuse(clip(toPlain(tree), 60)) } };
  return { msg_type: 'interactive', content: JSON.stringify({ schema: '2.0', config, body: { elements } }) };
}

function column({ label, command }: Button, { direct }: Address) {
  const value: z.infer<typeof buttonValue> = { command, direct };
  const text = { tag: 'plain_text', content: defuse(clip(label, LONGEST_LABEL)) };
  return {
    tag: 'column',
    width: 'auto',
    elements: [{ tag: 'button', size: 'small', text, behaviors: [{ type: 'callback', value }] }],
  };
}

function post(message: Outgoing, tree: Root, to: Address): Rendering {
  const note = footnote(message);
  const content = [
    ...(mentions(message, to) ? [[{ tag: 'at', user_id: to.user }]] : []),
    [{ tag: 'md', text: withoutRule(toPlatformMarkdown(tree)) }],
    ...(note ? [[{ tag: 'text', text: defuse(note) }]] : []),
  ];
  return { msg_type: 'post', content: JSON.stringify({ zh_cn: { content } }) };
}

function text(message: Outgoing, to: Address): Rendering {
  const mention = mentions(message, to) ? `<at user_id="${to.user}"></at> ` : '';
  return { msg_type: 'text', content: JSON.stringify({ text: mention + defuse(flatten(message)) }) };
}

function mentions({ mention }: Outgoing, { direct }: Address): boolean {
  return mention === true && !direct;
}

function tablesIn(tree: Root): number {
  return [...descendants(tree)].filter(({ type }) => type === 'table').length;
}
