// Reads the Markdown that a person wrote. Only their own visible words can call the bot or tell it anything:
// a quote is somebody else's, code is an example, and an HTML comment is usually an issue template's.

import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import type { Attachment } from '../../src/contracts/adapter.ts';
import { budget, checkShape, TooIntricate } from '../markdown/budget.ts';
import { BOT, mention, spellMentions } from '../mentions.ts';
import { attachmentsIn } from './attachments.ts';
import { withoutMailParts } from './mail.ts';

export interface Body {
  text: string;
  addressed: boolean;
  mentions: string[];
  quotes: string[];
  attachments: Attachment[];
}

/** A person or a team, and not part of an address or a URL. */
const MENTION = /(?<![\w/])@([a-z\d][\w-]*(?:\/[\w-]+)?)(?![\w/-]|\.\w)/gi;
const HIDDEN = /<!--[\s\S]*?(?:-->|$)/g;
const OPENS_CODE_OR_QUOTE = /^<(?:code|kbd|pre|blockquote)\b/i;

export function readBody(written: string, bot: string, site: string): Body {
  const source = withoutMailParts(
    written.replace(/\r\n?/g, '\n').replace(/\p{Noncharacter_Code_Point}/gu, ''),
  );
  const body: Body = { text: '', addressed: false, mentions: [], quotes: [], attachments: [] };

  function marked(_: string, name: string): string {
    const login = name.toLowerCase();
    if (login === bot) body.addressed = true;
    else if (!body.mentions.includes(login)) body.mentions.push(login);

    return login === bot ? BOT : mention(name);
  }

  /** The node as it was written, less what has been moved into `body`. */
  function read(node: Nodes, previous?: Nodes): string {
    const [start, end] = rangeOf(node);
    const whole = source.slice(start, end);

    if (node.type === 'blockquote') {
      body.quotes.push(whole.replace(/^ *> ?/gm, ''));
      return '';
    }
    if (node.type === 'link' || node.type === 'image' || node.type === 'html') {
      const visible = whole.replace(HIDDEN, '');
      const files = attachmentsIn(visible, site);
      body.attachments.push(...files);
      return files.length > 0 && node.type !== 'html' ? '' : visible;
    }
    if (node.type === 'text') {
      const inert = previous?.type === 'html' && OPENS_CODE_OR_QUOTE.test(previous.value);
      return inert ? whole : whole.replace(MENTION, marked);
    }
    if (!('children' in node)) return whole;

    let done = start;
    const pieces = node.children.map((child, at) => {
      const [from, to] = rangeOf(child);
      const between = source.slice(done, from);
      done = to;
      return between + read(child, node.children[at - 1]);
    });
    return pieces.join('') + source.slice(done, end);
  }

  const tree = treeOf(source);
  if (!tree) return { ...body, quotes: [source] };

  body.text = spellMentions(read(tree), `@${bot}`);
  return body;
}

function rangeOf({ position }: Nodes): [number, number] {
  return [position?.start.offset ?? 0, position?.end.offset ?? 0];
}

/** Anyone can write a comment, so one that would take too long to parse is not parsed. */
function treeOf(source: string): Nodes | undefined {
  try {
    const tree = fromMarkdown(source, { extensions: [budget(source.length)] });
    checkShape(tree);
    return tree;
  } catch (error) {
    if (error instanceof TooIntricate) return undefined;
    throw error;
  }
}
