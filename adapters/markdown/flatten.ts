// A message for a format that has no place for a footer or a button. A rule parts these from the text, which
// may therefore draw none like it.

import type { Nodes } from 'mdast';
import type { Outgoing } from '../../src/contracts/adapter.ts';
import { parse } from './parse.ts';
import { toPlain } from './plain.ts';
import { typed } from './trailer.ts';

const RULE = '──────';

/** Three or more long strokes that begin a line, whatever invisible characters lie among them. */
const LIKE_RULE = /^(?:[\p{Zs}\p{M}\p{DI}\t\u2800]*[─━═┄┅┈┉╌╍╴╶╸╺╼╾‒–—―−⎯⸺⸻﹘－ーㅡ▬]){3,}/gmu;

/** The whole message as plain text. */
export function flatten(message: Outgoing): string {
  return [withoutRule(toPlain(parse(message.text))), footnote(message)].filter(Boolean).join('\n');
}

/** The footer, and each button as the command to type. */
export function footnote({ footer, buttons = [] }: Outgoing): string {
  const lines = [footer, ...buttons.map(typed)].filter(Boolean);
  return lines.length > 0 ? [RULE, ...lines].join('\n') : '';
}

/** For Markdown above a footnote. A block of code is framed by the platform, and so is left alone. */
export function withoutRules<Node extends Nodes>(node: Node): Node {
  if (node.type === 'paragraph' || node.type === 'heading') {
    const plain = toPlain(node);
    const value = withoutRule(plain);
    return value === plain ? node : { ...node, children: [{ type: 'text', value }] };
  }
  return 'children' in node ? { ...node, children: node.children.map(withoutRules) } : node;
}

function withoutRule(text: string): string {
  return text.replace(LIKE_RULE, '---');
}
