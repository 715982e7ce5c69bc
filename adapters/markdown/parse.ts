// Markdown is parsed once, into a tree that holds nothing a platform could take for a command of its own.

import type { Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfm } from 'micromark-extension-gfm';
import { budget, checkShape, TooIntricate } from './budget.ts';
import { isBare } from './links.ts';
import { tame } from './tame.ts';

const AS_TEXT = [
  // `<at id=all>` is no tag, and `<!channel>` no declaration.
  ...['htmlFlow', 'htmlText'],
  // A reference stays beside its definition as written, and so needs nothing from another part of the message.
  ...['definition', 'gfmFootnoteDefinition', 'gfmFootnoteCall', 'gfmPotentialFootnoteCall'],
  // These run on into the Chinese that follows an address.
  ...['protocolAutolink', 'wwwAutolink', 'emailAutolink'],
];

const SYNTAX = [gfm({ singleTilde: false }), cjkFriendlyExtension(), { disable: { null: AS_TEXT } }];
const NODES = gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] }));

const MAY_BE_MARKUP = /[*_~`[<&\\|\t]|^(?:[ #>=+:-]|\d+[.)])| $/m;

/** One message is split, then rendered in several formats, and all of these share its tree. */
let latest: { markdown: string; tree: Root } | undefined;

/** The tree is shared, so it must not be changed. */
export function parse(markdown: string): Root {
  if (latest?.markdown !== markdown) {
    const source = markdown.replace(/\r\n?/g, '\n');
    latest = { markdown, tree: tame(read(source) ?? literal(source), source) };
  }
  return latest.tree;
}

function read(source: string): Root | undefined {
  if (!MAY_BE_MARKUP.test(source)) return undefined;

  try {
    const tree = fromMarkdown(source, {
      extensions: [...SYNTAX, budget(source.length)],
      mdastExtensions: NODES,
    });
    checkShape(tree);
    return tree;
  } catch (error) {
    if (error instanceof TooIntricate) return undefined;
    throw error;
  }
}

function literal(source: string): Root {
  const paragraphs = source.split(/\n{2,}/).filter((text) => text.trim());
  return {
    type: 'root',
    children: paragraphs.map((text) => ({
      type: 'paragraph',
      children: [{ type: 'text', value: text.replace(/^\n|\n$/g, '') }],
    })),
  };
}

export function descendants(node: Nodes, found: Nodes[] = []): Nodes[] {
  found.push(node);
  if ('children' in node) for (const child of node.children) descendants(child, found);
  return found;
}

/** It has no formatting at all, and so can go out as an ordinary message. */
export function isPlain(tree: Root): boolean {
  return descendants(tree).every((node) =>
    node.type === 'link' ? isBare(node) : ['root', 'paragraph', 'text'].includes(node.type),
  );
}
