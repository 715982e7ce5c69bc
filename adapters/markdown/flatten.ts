// A message for a format that has no place for a footer or a button. A rule parts these from the text, which
// may therefore draw none like it.

import type { Nodes } from 'mdast';
import type { Outgoing } from '../../src/contracts/adapter.ts';
import { parse } from './parse.ts';
import { toPlain } from './plain.ts';
import { typed } from './trailer.ts';
import { BLANK, harmless } from './unseen.ts';

const RULE = '──────';

const STROKE = /[─━═┄┅┈┉╌╍╴╶╸╺╼╾‒–—―−⎯⸺⸻﹘－ーㅡ▬]/g;

/** Three or more long strokes that begin a line, whatever invisible characters lie among them. */
const LIKE_RULE = new RegExp(`^(?:${BLANK.source}*${STROKE.source}){3,}`, 'gmu');

/** The whole message as plain text. */
export function flatten(message: Outgoing): string {
  const body = harmless(toPlain(parse(message.text))).replace(LIKE_RULE, '---');
  return [body, footnote(message)].filter(Boolean).join('\n');
}

/** The footer, and each button as the command to type. */
export function footnote({ footer, buttons = [] }: Outgoing): string {
  const lines = [footer, ...buttons.map(typed)].filter(Boolean);
  return lines.length > 0 ? [RULE, ...lines].join('\n') : '';
}

/** For Markdown above a footnote. A block of code is framed by the platform, and so is left alone. */
export function withoutRules<Node extends Nodes>(node: Node): Node {
  if (node.type === 'paragraph' || node.type === 'heading')
    return harmless(toPlain(node)).search(LIKE_RULE) < 0 ? node : hyphenated(node);
  return 'children' in node ? { ...node, children: node.children.map(withoutRules) } : node;
}

function hyphenated<Node extends Nodes>(node: Node): Node {
  if ('value' in node) return { ...node, value: node.value.replace(STROKE, '-') };
  return 'children' in node ? { ...node, children: node.children.map(hyphenated) } : node;
}
