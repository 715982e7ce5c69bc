// A message in each of the formats that Slack has.

import type { types } from '@slack/bolt';
import type { Root } from 'mdast';
import type { Address, Outgoing } from '../../src/contracts/adapter.ts';
import { clip } from '../../src/contracts/text.ts';
import { flatten } from '../markdown/flatten.ts';
import { descendants, isPlain, parse } from '../markdown/parse.ts';
import { defuse, toPlatformMarkdown } from '../markdown/write.ts';
import { ACTION } from './parse.ts';

export interface Rendering {
  text: string;
  blocks?: types.KnownBlock[];
}

/** Blocks may hold about 13,000 characters in all, and the footer and the buttons need room too. */
const MOST_CHARACTERS = 9000;
/** Slack expands Markdown into blocks, of which a message may have 50, with one table among them. */
const MOST_BLOCKS = 40;
const MOST_TABLES = 1;
/** Slack cuts a longer `text` into several messages. */
const LONGEST_TEXT = 3900;
const LONGEST_FOOTER = 2000;
const LONGEST_LABEL = 75;

export function fits(tree: Root): boolean {
  const tables = [...descendants(tree)].filter(({ type }) => type === 'table').length;
  return (
    tree.children.length <= MOST_BLOCKS &&
    tables <= MOST_TABLES &&
    toPlatformMarkdown(tree).length <= MOST_CHARACTERS
  );
}

/** The lightest format that can carry the message, then the plainer one to try if Slack refuses it. */
export function renderings(message: Outgoing, to: Address): Rendering[] {
  const text = textOf(message, to);
  const plain = text.length <= LONGEST_TEXT ? [{ text }] : [];

  const light =
    isPlain(parse(message.text)) && !message.footer && !message.buttons?.length && !/[*_~`]/.test(text);
  return light && plain.length > 0 ? plain : [withBlocks(message, to), ...plain];
}

export function withBlocks(message: Outgoing, to: Address): Rendering {
  const { footer, buttons = [] } = message;
  const plainText = (text: string, length: number) =>
    ({ type: 'plain_text', text: clip(defuse(text), length) }) as const;
  const mention = mentionOf(message, to);
  const blocks: types.KnownBlock[] = [];

  if (mention) blocks.push({ type: 'section', text: { type: 'mrkdwn', text: mention, verbatim: true } });
  blocks.push({ type: 'markdown', text: toPlatformMarkdown(parse(message.text)) || '…' });
  if (footer) blocks.push({ type: 'context', elements: [plainText(footer, LONGEST_FOOTER)] });

  const elements = buttons.map(({ label, command }, at): types.Button => {
    return { type: 'button', action_id: ACTION + at, text: plainText(label, LONGEST_LABEL), value: command };
  });
  if (elements.length > 0) blocks.push({ type: 'actions', elements });

  // Beside blocks, `text` is only what a notification or a screen reader gives.
  return { text: clip(textOf({ ...message, buttons: [] }, to), LONGEST_TEXT), blocks };
}

function textOf(message: Outgoing, to: Address): string {
  const escaped = flatten(message).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return `${mentionOf(message, to)} ${escaped}`.trim() || '…';
}

function mentionOf({ mention }: Outgoing, { direct, user }: Address): string {
  return mention && !direct ? `<@${user}>` : '';
}
