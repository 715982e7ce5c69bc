// A message in each of the formats that Slack has.

import type { types } from '@slack/bolt';
import type { Nodes } from 'mdast';
import type { Address, Outgoing } from '../../src/contracts/adapter.ts';
import { clip } from '../../src/contracts/text.ts';
import { MOST_COLUMNS } from '../markdown/cut.ts';
import { flatten } from '../markdown/flatten.ts';
import { descendants, isPlain, parse } from '../markdown/parse.ts';
import { toPlain } from '../markdown/plain.ts';
import type { Fits } from '../markdown/split.ts';
import { trailer } from '../markdown/trailer.ts';
import { defuse, toPlatformMarkdown } from '../markdown/write.ts';
import { ACTION } from './parse.ts';

export interface Rendering {
  text: string;
  blocks?: types.KnownBlock[];
  mrkdwn?: false;
}

/** Blocks may hold about 13,000 characters in all, and the footer and the buttons need room too. */
const MOST_MARKDOWN = 8000;
/** Slack cuts a longer `text` into several messages. */
const LONGEST_TEXT = 3990;
/** An edit is refused if its `text` has more bytes than this. */
const MOST_EDIT_BYTES = 4000;
/** A part must fit as text too, beside a footer of the usual size, in case its blocks are refused. */
const MOST_TEXT = 3400;
/** Slack expands Markdown into blocks, of which a message may have 50, with one table among them. */
const MOST_BLOCKS = 44;
const MOST_ROWS = 100;

/** Each becomes a block, and so does the prose that follows it. */
const OWN_BLOCK = ['heading', 'thematicBreak', 'table', 'code'];

const MENTION = /<(?=!(?:channel|here|everyone|group|subteam)\b|@\w)/gi;
/** Slack's own emphasis, code and quotes, which begin only at the edge of a word. */
const MRKDWN = /(?<![a-z\d])([*_~]).*\1|`|^&gt;/im;

export const fits: Fits = (block) => {
  const nodes = descendants(block);
  const tables = nodes.filter((node) => node.type === 'table');
  const rows = tables.flatMap(({ children }) => children);

  return [
    (markdown(block).length + 2) / MOST_MARKDOWN,
    (escaped(toPlain(block)).length + 2) / MOST_TEXT,
    (2 * nodes.filter(({ type }) => OWN_BLOCK.includes(type)).length) / MOST_BLOCKS,
    tables.length,
    rows.length / MOST_ROWS,
    (rows[0]?.children.length ?? 0) / MOST_COLUMNS,
  ];
};

/**
 * The lightest format that can carry the message, then the plainer one to try if Slack refuses it. That has
 * commands for buttons, each begun with `prefix`, since Slack keeps a bare slash for itself.
 */
export function renderings(message: Outgoing, to: Address, prefix = '!'): Rendering[] {
  const { footer, buttons } = trailer(message);
  const typed = buttons.map(({ label, command }) => ({ label, command: command.replace(/^\//, prefix) }));
  const text = textOf({ ...message, footer, buttons: typed }, to);
  if (text.length > LONGEST_TEXT) return [withBlocks(message, to)];

  // Switching mrkdwn off keeps marks as they are, but may cost the mention.
  const marked = MRKDWN.test(text);
  const plain: Rendering = marked && !mentionOf(message, to) ? { text, mrkdwn: false } : { text };

  const light = isPlain(parse(message.text)) && !footer && buttons.length === 0 && !marked;
  return light ? [plain] : [withBlocks(message, to), plain];
}

export function withBlocks(message: Outgoing, to: Address): Rendering {
  const { footer, buttons } = trailer(message);
  const plainText = (text: string) => ({ type: 'plain_text', text: defuse(text, MENTION) }) as const;
  const mention = mentionOf(message, to);
  const blocks: types.KnownBlock[] = [];

  if (mention) blocks.push({ type: 'section', text: { type: 'mrkdwn', text: mention, verbatim: true } });
  blocks.push({ type: 'markdown', text: markdown(parse(message.text)) || '…' });
  if (footer) blocks.push({ type: 'context', elements: [plainText(footer)] });

  const elements = buttons.map(({ label, command }, at): types.Button => {
    return { type: 'button', action_id: ACTION + at, text: plainText(label), value: command };
  });
  if (elements.length > 0) blocks.push({ type: 'actions', elements });

  // Beside blocks, `text` is only what a notification or a screen reader gives.
  const text = textOf({ ...message, footer, buttons: [] }, to);
  return { text: Buffer.byteLength(text) > MOST_EDIT_BYTES ? clip(text, MOST_EDIT_BYTES / 4) : text, blocks };
}

function markdown(node: Nodes): string {
  return defuse(toPlatformMarkdown(node), MENTION);
}

function textOf(message: Outgoing, to: Address): string {
  const text = [mentionOf(message, to), escaped(flatten(message))].filter(Boolean).join(' ');
  return text.trim() ? text : '…';
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function mentionOf({ mention }: Outgoing, { direct, user }: Address): string {
  return mention && !direct ? `<@${user}>` : '';
}
