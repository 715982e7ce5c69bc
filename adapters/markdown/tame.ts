// Reduces a tree to what a chat can show, keeping the words of whatever it takes out.

import type { Code, Emphasis, Nodes, PhrasingContent, Root, Strong, Table, Text } from 'mdast';
import { linkify, linkTo } from './links.ts';

const text = (value: string): Text => ({ type: 'text', value });

export function tame(tree: Root, source: string): Root {
  const visit = (node: Nodes): void => {
    if (node.type === 'code') tameCode(node);
    if (node.type === 'table') square(node);

    if (node.type === 'paragraph' || node.type === 'heading' || node.type === 'tableCell')
      node.children = phrasing(node.children, source, false);
    else if ('children' in node) node.children.forEach(visit);
  };

  visit(tree);
  return tree;
}

/** Whatever follows a fence is hidden by a platform, so anything more than a language's name joins the code. */
function tameCode(code: Code): void {
  const named = /^[\w+#.-]{1,30}$/.test(code.lang ?? '');
  const rest = [named ? '' : code.lang, code.meta].filter(Boolean).join(' ');

  code.value = rest ? `${rest}\n${code.value}` : code.value;
  code.lang = named ? code.lang : null;
  code.meta = null;
}

/** A platform drops the cells that have no heading. */
function square({ children: rows }: Table): void {
  const columns = rows.reduce((most, row) => Math.max(most, row.children.length), 0);
  const heading = rows[0]?.children ?? [];
  while (heading.length < columns) heading.push({ type: 'tableCell', children: [] });

  // `<br>` is the only way to break a line in a cell, and models use it freely.
  for (const node of rows.flatMap((row) => row.children.flatMap((cell) => cell.children)))
    if (node.type === 'text') node.value = node.value.replace(/<br ?\/?>/gi, ' ');
}

function phrasing(nodes: PhrasingContent[], source: string, inLink: boolean): PhrasingContent[] {
  const simple = joined(nodes.flatMap((node) => simplified(node, source, inLink)));
  return inLink ? simple : simple.flatMap((node) => (node.type === 'text' ? linkify(node.value) : node));
}

/** Joins neighbouring texts, so that no markup can be smuggled in as two halves. */
export function joined(nodes: PhrasingContent[]): PhrasingContent[] {
  const result: PhrasingContent[] = [];

  for (const node of nodes) {
    const last = result.at(-1);
    if (node.type === 'text' && last?.type === 'text')
      result[result.length - 1] = text(last.value + node.value);
    else result.push(node);
  }
  return result;
}

function simplified(node: PhrasingContent, source: string, inLink: boolean): PhrasingContent[] {
  switch (node.type) {
    case 'text':
      return [text(node.value.replace(/[\r\v\f\u0085\u2028\u2029]/g, '\n'))];

    case 'break':
      return [text('\n')];

    // An image becomes a link, since a platform would fetch it or refuse the message.
    case 'image':
    case 'link': {
      const { url, title } = node;
      const given =
        node.type === 'link' ? phrasing(node.children, source, true) : node.alt ? [text(node.alt)] : [];
      const link = inLink ? undefined : linkTo(url, given.length > 0 ? given : [text(url)]);

      // `handlers[name](event)` parses as a link too, so one that is refused is shown as it was written.
      if (!link)
        return [
          text(node.type === 'image' ? '![' : '['),
          ...given,
          text(`](${url}${title ? ` "${title}"` : ''})`),
        ];
      return title ? [link, text(` (${title})`)] : [link];
    }

    case 'emphasis':
    case 'strong': {
      const marker = unmeantMarker(node, source);
      if (!marker) return [{ ...node, children: phrasing(node.children, source, inLink) }];
      return [
        text(marker),
        ...node.children.flatMap((child) => simplified(child, source, inLink)),
        text(marker),
      ];
    }

    case 'delete':
      return [{ ...node, children: phrasing(node.children, source, inLink) }];

    default:
      return [node];
  }
}

/** The marks in `2*3*4`, `src/_old_/` and `__init__.py` are not meant as emphasis. */
function unmeantMarker({ type, position }: Emphasis | Strong, source: string): string | undefined {
  const start = position?.start.offset ?? 0;
  const end = position?.end.offset ?? 0;
  const marker = source.slice(start, start + (type === 'strong' ? 2 : 1));
  const around = source.charAt(start - 1) + source.charAt(start + marker.length);

  const unmeant = marker.startsWith('_')
    ? /^[/=]/.test(around) || /^(?:\.[a-z]|\/)/.test(source.slice(end, end + 2))
    : (type === 'strong' ? /^\d\d$/ : /^[a-z\d)][a-z\d(]$/i).test(around);
  return unmeant ? marker : undefined;
}
