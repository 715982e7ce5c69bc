// Text as GitHub will show it. An expert's Markdown can hold no HTML, so what the gateway says in HTML
// cannot be forged.

import { isUtf8 } from 'node:buffer';
import type { Nodes } from 'mdast';
import { type Address, DeliveryError, type Outgoing } from '../../src/contracts/adapter.ts';
import { parse } from '../markdown/parse.ts';
import type { Fits } from '../markdown/split.ts';
import { trailer } from '../markdown/trailer.ts';
import { defuse, toPlatformMarkdown } from '../markdown/write.ts';
import { codeBlock } from '../markup.ts';

/** A comment may have 65,536 characters, and the marker needs a few. */
const LONGEST_BODY = 65_000;
/** The rest is for the footer and the buttons, which grow when they are escaped. */
const LONGEST_TEXT = 45_000;

const PING = /(?<![a-z\d])@/gi;
/** In a comment, #12 is usually a task. GitHub would link it to an issue, and tell that issue so. */
const PING_OR_NUMBER = /(?<![a-z\d])(?:@|#(?=\d))/gi;
/** The first letter of a word such as "Fixes", before an issue's number or URL. */
const CLOSING =
  /(?<![a-z\d])(?:c(?=lose[sd]?)|f(?=ix(?:e[sd])?)|r(?=esolve[sd]?))(?=[a-z]{2,7}[^a-z\d]{1,20}(?:(?<=#)\d|gh-\d|[\w.-]+\/[\w.-]+#\d|https?:))/gi;

export const fits: Fits = (block) => [(markdown(block, PING_OR_NUMBER).length + 2) / LONGEST_TEXT];

/** GitHub has no buttons, so each is shown as the words to type. */
export function renderMessage(message: Outgoing, to: Address, bot: string, approvers: string[]): string {
  const { footer, buttons } = trailer(message);
  const commands = buttons.map(
    ({ label, command }) => `${html(label)}: <code>@${bot} ${html(command)}</code>`,
  );
  const aside = [...footer.split('\n').map(html), commands.join(' · ')].filter(Boolean);

  return [
    notified(message, to, approvers)
      .map((name) => `@${name}`)
      .join(' '),
    markdown(parse(message.text), PING_OR_NUMBER) || '…',
    aside.length > 0 && `<hr><p><sub>${aside.join('<br>')}</sub></p>`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** With no DMs, a mention is the only way to call an approver. One who asked for the task needs no other. */
function notified({ mention, buttons = [] }: Outgoing, { user }: Address, approvers: string[]): string[] {
  if (!mention) return [];

  const needsApproval = buttons.some(({ command }) => command.startsWith('/approve '));
  return needsApproval && !approvers.includes(user) ? [user, ...approvers] : [user];
}

/** The API takes no uploads, so a file is a block of code that starts folded. */
export function renderFile(name: string, bytes: Uint8Array): string {
  const refuse = (why: string) => new DeliveryError('never', why);
  const tooLong = () => refuse('it is too long for a GitHub comment · 超出了 GitHub 评论的长度上限');
  if (bytes.length > LONGEST_BODY * 4) throw tooLong();

  const text = textIn(bytes);
  if (text === undefined) throw refuse('a GitHub comment can hold only text · GitHub 评论只能包含文本');

  const language = /\.([a-z\d]{1,12})$/i.exec(name)?.[1];
  const body = `<details><summary>${html(name)}</summary>\n\n${codeBlock(text, language)}\n\n</details>`;
  if (body.length > LONGEST_BODY) throw tooLong();
  return body;
}

/**
 * The text of a pull request or a review, where #12 does mean an issue. A squash merge makes a commit message
 * of it, in which a closing word counts even inside code.
 */
export function renderProse(text: string): string {
  return defuse(markdown(parse(text), PING), CLOSING);
}

export function renderTitle(title: string): string {
  return defuse(defuse(title, PING), CLOSING);
}

/** Code is left as it is, so that it can be copied. GitHub finds no mention there. */
function markdown(node: Nodes, syntax: RegExp): string {
  function defused<Node extends Nodes>(each: Node): Node {
    if (each.type === 'text') return { ...each, value: defuse(each.value, syntax) };
    return 'children' in each ? { ...each, children: each.children.map(defused) } : each;
  }
  return toPlatformMarkdown(defused(node));
}

/** On one line, since Markdown would begin again after a blank one. */
function html(text: string): string {
  return defuse(text, PING_OR_NUMBER).replace(/\s+/g, ' ').replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}

function textIn(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) && !bytes.includes(0) ? Buffer.from(bytes).toString() : undefined;
}
