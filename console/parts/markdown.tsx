// Markdown's tree as elements. Every piece of text becomes a text node, so none can be taken for markup.

import type { Nodes, Table } from 'mdast';
import { type ComponentChildren, h } from 'preact';
import type { Prose } from '../../src/server/console/shapes.ts';

const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  heading: 'h3',
  blockquote: 'blockquote',
  strong: 'strong',
  emphasis: 'em',
  delete: 'del',
  thematicBreak: 'hr',
};

export function Markdown({ prose }: { prose: Prose }) {
  return <div class="prose">{prose.children.map(element)}</div>;
}

function element(node: Nodes): ComponentChildren {
  if (node.type === 'table') return table(node);
  const children = 'children' in node ? node.children.map(element) : 'value' in node ? node.value : null;

  switch (node.type) {
    case 'inlineCode':
      return <code>{children}</code>;
    case 'code':
      return <pre>{children}</pre>;
    case 'list':
      return node.ordered ? <ol start={node.start ?? 1}>{children}</ol> : <ul>{children}</ul>;
    case 'listItem':
      return <li data-checked={node.checked ?? undefined}>{children}</li>;
    case 'link':
      return /^(https?|mailto):/i.test(node.url) ? (
        <a href={node.url} title={node.url} target="_blank" rel="noreferrer">
          {children}
        </a>
      ) : (
        children
      );
    default: {
      const tag = TAGS[node.type];
      return tag ? h(tag, null, children) : children;
    }
  }
}

function table({ children: rows, align }: Table) {
  const lines = rows.map((row, at) =>
    h(
      'tr',
      null,
      row.children.map((cell, column) =>
        h(at === 0 ? 'th' : 'td', { style: { textAlign: align?.[column] } }, element(cell)),
      ),
    ),
  );

  return (
    <div class="wide">
      <table>
        <tbody>{lines}</tbody>
      </table>
    </div>
  );
}
