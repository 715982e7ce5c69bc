import type { List, Nodes } from 'mdast';
import { isBare } from './links.ts';

/** Text with no markup, for a notification, a terminal or a platform that has refused every richer format. */
export function toPlain(node: Nodes): string {
  const inner = (separator: string) => ('children' in node ? node.children.map(toPlain).join(separator) : '');

  switch (node.type) {
    case 'root':
      return inner('\n\n');
    case 'blockquote':
      return inner('\n').replace(/^/gm, '> ');
    case 'list':
      return listed(node);
    case 'listItem':
      return (node.checked == null ? '' : node.checked ? '[x] ' : '[ ] ') + inner('\n');
    case 'table':
      return inner('\n');
    case 'tableRow':
      return inner(' | ');
    case 'link':
      return isBare(node) ? inner('') : `${inner('')} (${node.url})`;
    case 'thematicBreak':
      return '---';
    default:
      return 'value' in node ? node.value : inner('');
  }
}

function listed({ children, ordered, start }: List): string {
  return children
    .map((item, at) => `${ordered ? `${(start ?? 1) + at}.` : '-'} ${toPlain(item).replaceAll('\n', '\n  ')}`)
    .join('\n');
}
