// A platform's side of Markdown: stock CommonMark with tables, HTML on, and no allowance for Chinese.

import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';

const OPTIONS = {
  extensions: [gfm()],
  mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
};

let latest = {};

export function treeOf(source) {
  if (latest.source !== source) latest = { source, tree: fromMarkdown(source, OPTIONS) };
  return latest.tree;
}

export function nodesOf(source, ...types) {
  const all = (node) => [node, ...(node.children ?? []).flatMap(all)];
  return all(treeOf(source)).filter(({ type }) => types.includes(type));
}

/** The source, with a hard break as the line break that it shows. */
export function displayed(source) {
  return source.replaceAll('  \n', '\n');
}

/** What a person reads. A soft break is a space, and tags and definitions show nothing. */
export function wordsOf(node) {
  if (node.type === 'break') return '\n';
  if (node.type === 'html') return '';
  if (node.type === 'text') return node.value.replaceAll('\n', ' ').replaceAll('\u200b', '');

  const inline = ['paragraph', 'heading', 'tableCell', 'strong', 'emphasis', 'delete', 'link'];
  return node.value ?? (node.children ?? []).map(wordsOf).join(inline.includes(node.type) ? '' : '\n');
}
