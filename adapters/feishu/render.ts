// A message in each of the formats that Feishu has.

import type { Nodes } from 'mdast';
import type { z } from 'zod';
import type { Address, Button, Outgoing } from '../../src/contracts/adapter.ts';
import { clip } from '../../src/contracts/text.ts';
import { flatten, footnote, withoutRules } from '../markdown/flatten.ts';
import { descendants, isPlain, parse } from '../markdown/parse.ts';
import { toPlain } from '../markdown/plain.ts';
import type { Fits } from '../markdown/split.ts';
import { nestedBytes, trailer } from '../markdown/trailer.ts';
import { defuse, toPlatformMarkdown } from '../markdown/write.ts';
import type { buttonValue } from './parse.ts';

export interface Rendering {
  msg_type: 'interactive' | 'post' | 'text' | 'file';
  content: string;
}

/** A request may be 30 KB, and the footer and the buttons may take 13 KB of it. */
const MOST_BYTES = 16_000;
const MOST_TABLES = 3;

const MENTION = /<(?=\s*(?:at|person)[\s>/])|@(?=_all\b)/gi;
/** A text message has these tags too, and no code in which they would be safe. */
const STYLE = /<(?=\/?(?:[abius]|font|text_tag)[\s>])/gi;

export const fits: Fits = (block) => [
  nestedBytes(`${markdown(block)}\n`) / MOST_BYTES,
  tablesIn(block) / MOST_TABLES,
];

/** The lightest format that can carry the message, then the plainer ones to try if Feishu refuses it. */
export function renderings(whole: Outgoing, to: Address): Rendering[] {
  const message = { ...whole, ...trailer(whole) };
  const tree = parse(message.text);
  const plain = text(message, to);

  // A post shows a table as raw pipes in some clients.
  if (tablesIn(tree) > 0) return [card(whole, to), plain];
  if (message.footer || message.buttons.length > 0) return [card(whole, to), post(message, to), plain];
  return isPlain(tree) ? [plain] : [post(message, to), plain];
}

export function card(message: Outgoing, to: Address): Rendering {
  const { footer, buttons } = trailer(message);
  const tree = parse(message.text);
  const mention = mentions(message, to) ? `<at id=${to.user}></at>\n\n` : '';

  // Small grey type needs a tag, which the text cannot have.
  const note = { ...plainText(footer), text_size: 'notation', text_color: 'grey' };

  const elements = [
    { tag: 'markdown', content: mention + markdown(tree) },
    ...(footer ? [{ tag: 'div', text: note }] : []),
    ...(buttons.length > 0
      ? [{ tag: 'column_set', flex_mode: 'flow', columns: buttons.map((each) => column(each, to)) }]
      : []),
  ];
  const config = { update_multi: true, summary: { content: defuse(clip(toPlain(tree), 60), MENTION) } };
  return { msg_type: 'interactive', content: JSON.stringify({ schema: '2.0', config, body: { elements } }) };
}

function column({ label, command }: Button, { direct }: Address) {
  const value: z.infer<typeof buttonValue> = { command, direct };
  const text = plainText(label);
  return {
    tag: 'column',
    width: 'auto',
    elements: [{ tag: 'button', size: 'small', text, behaviors: [{ type: 'callback', value }] }],
  };
}

function post(message: Outgoing, to: Address): Rendering {
  const body = markdown(withoutRules(parse(message.text)));
  const note = footnote(message);
  const content = [
    ...(mentions(message, to) ? [[{ tag: 'at', user_id: to.user }]] : []),
    [{ tag: 'md', text: body || '…' }],
    ...(note ? [[{ tag: 'text', text: defuse(note, MENTION) }]] : []),
  ];
  return { msg_type: 'post', content: JSON.stringify({ zh_cn: { content } }) };
}

function text(message: Outgoing, to: Address): Rendering {
  const mention = mentions(message, to) ? `<at user_id="${to.user}"></at> ` : '';
  const words = defuse(defuse(flatten(message), MENTION), STYLE);
  return { msg_type: 'text', content: JSON.stringify({ text: mention + (words.trim() ? words : '…') }) };
}

function markdown(node: Nodes): string {
  return defuse(toPlatformMarkdown(node), MENTION);
}

function plainText(words: string) {
  return { tag: 'plain_text', content: defuse(words, MENTION) };
}

function mentions({ mention }: Outgoing, { direct }: Address): boolean {
  return mention === true && !direct;
}

function tablesIn(node: Nodes): number {
  return descendants(node).filter(({ type }) => type === 'table').length;
}
