// A tree as Markdown again.

import type { Heading, Nodes, Paragraph, Table } from 'mdast';
import { gfmToMarkdown } from 'mdast-util-gfm';
import { type Options, toMarkdown } from 'mdast-util-to-markdown';
import { type Dialect, writeInline, ZERO_WIDTH_SPACE } from './inline.ts';

const DIVIDERS = { left: ':--', center: ':-:', right: '--:', none: '---' };

const SOURCE = style({ lineBreak: '\n', detach: (character) => `\\${character}` });

/** CommonMark joins lines unless they end in two spaces, and a platform may find its tags behind a backslash. */
const PLATFORM = style({ lineBreak: '  \n', detach: (character) => character + ZERO_WIDTH_SPACE });

/** Markdown that parses back to the same words and formatting. */
export function toSource(node: Nodes): string {
  return toMarkdown(node, SOURCE).trimEnd();
}

/** Markdown for a platform's own parser. Outside code, it has no tag. */
export function toPlatformMarkdown(node: Nodes): string {
  return toMarkdown(node, PLATFORM).trimEnd();
}

/** Breaks each match of a platform's own syntax, without changing how it looks. */
export function defuse(text: string, opening: RegExp): string {
  return text.replace(opening, `$&${ZERO_WIDTH_SPACE}`);
}

function style(dialect: Dialect): Options {
  const table = ({ children: rows, align }: Table) => {
    const columns = rows[0]?.children ?? [];
    const divider = columns.map((_, at) => DIVIDERS[align?.[at] ?? 'none']);
    const [heading = [], ...body] = rows.map(({ children }) =>
      columns.map((_, at) => writeInline(children[at] ?? { type: 'tableCell', children: [] }, dialect)),
    );
    return [heading, divider, ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  };

  return {
    bullet: '-',
    rule: '-',
    extensions: [gfmToMarkdown()],
    // In a tight list, whatever follows a table or a quote would become part of it, and a rule a heading.
    join: [
      (left, right) =>
        left.type === 'listItem' || (left.type === 'paragraph' && isTight(right)) ? undefined : 1,
    ],
    handlers: {
      paragraph: (node: Paragraph) => writeInline(node, dialect),
      heading: (node: Heading) => `${'#'.repeat(node.depth)} ${writeInline(node, dialect)}`,
      table,
    },
  };
}

function isTight(node: Nodes): boolean {
  return (
    node.type === 'code' ||
    (node.type === 'list' && (node.start ?? 1) === 1 && !!node.children[0]?.children[0])
  );
}
