// Markdown is parsed once, into a tree that holds nothing a platform could take for a command of its own.

import type { Nodes, Root, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfm } from 'micromark-extension-gfm';

/** Angle brackets are always text: with these constructs off, `<at id=all>` is no tag and `<!channel>` no declaration. */
const NO_HTML = { disable: { null: ['htmlFlow', 'htmlText', 'definition', 'gfmFootnoteDefinition'] } };

const SAFE_URL = /^(https?:\/\/|mailto:)[^\s<>|]+$/i;

export function parse(markdown: string): Root {
  const tree = fromMarkdown(markdown, {
    extensions: [gfm({ singleTilde: false }), cjkFriendlyExtension(), NO_HTML],
    mdastExtensions: [gfmFromMarkdown()],
  });

  tame(tree);
  return tree;
}

/** Images become links, since a platform would fetch them, and a link that leads nowhere safe becomes its words. */
function tame(node: Nodes): void {
  if (!('children' in node)) return;
  const children: RootContent[] = node.children;

  for (let at = children.length - 1; at >= 0; at--) {
    let child = children[at];
    if (child?.type === 'image') {
      child = { type: 'link', url: child.url, children: [{ type: 'text', value: child.alt || child.url }] };
      children[at] = child;
    }
    if (!child) continue;

    tame(child);
    if (child.type === 'link' && !SAFE_URL.test(child.url)) children.splice(at, 1, ...child.children);
  }
}

export function* descendants(node: Nodes): Generator<Nodes> {
  yield node;
  if ('children' in node) for (const child of node.children) yield* descendants(child);
}

/** It has no formatting at all, and so can go out as an ordinary message. */
export function isPlain(tree: Root): boolean {
  return [...descendants(tree)].every(({ type }) => ['root', 'paragraph', 'text', 'break'].includes(type));
}
