// Cuts one block into smaller blocks. It cuts the tree and not the text, so a fence, a table or a link that
// is cut is whole on both sides.

import type { Nodes, Paragraph, Table, TableRow } from 'mdast';
import { toPlain } from './plain.ts';

/** What Slack takes, and more than anyone can read in a chat. */
export const MOST_COLUMNS = 20;

/** A smaller item is kept whole while it has neighbours to be parted from. */
const WORTH_CUTTING = 500;

/** Repeating a heavier one would multiply the message. */
const HEAVIEST_HEADING = 1500;

const BOUNDARIES = [/\n/g, /[。！？]|[.!?] /g, /[ ，；、]/g];
const characters = new Intl.Segmenter();

/** Roughly its length as Markdown. */
export function weigh(node: Nodes): number {
  if ('value' in node) return node.value.length;

  const children: Nodes[] = 'children' in node ? node.children : [];
  return children.reduce((sum, child) => sum + weigh(child), node.type === 'link' ? node.url.length + 4 : 3);
}

/** Pieces that each weigh about `room` at most, where the node can be cut that small. */
export function cut<Node extends Nodes>(node: Node, room: number): Node[] {
  if ('value' in node) return cutText(node.value, room).map((value) => ({ ...node, value }));
  if (node.type === 'table') return cutTable(node, room).map((piece) => ({ ...node, ...piece }));
  if (!('children' in node)) return [node];

  const children: Nodes[] = node.children;
  const most = children.length > 1 ? Math.max(room, WORTH_CUTTING) : room;
  const pieces = children.flatMap((child, at) =>
    (weigh(child) > most ? cut(child, room) : [child]).map((piece) => ({ piece, at })),
  );

  return grouped(pieces, ({ piece }) => weigh(piece), room).map((group) => ({
    ...node,
    ...(node.type === 'list' && node.ordered && { start: (node.start ?? 1) + (group[0]?.at ?? 0) }),
    children: group.map(({ piece }) => piece),
  }));
}

/** For a block that cannot be cut as it is. A row too long for any table is listed cell by cell. */
export function asProse(node: Nodes): Paragraph {
  const [heading, ...rows] =
    node.type === 'table' ? node.children.map((row) => row.children.map(toPlain)) : [];
  const [only] = rows;
  const value =
    heading && only && rows.length === 1
      ? heading.map((name, at) => [name, only[at]].filter(Boolean).join(': ')).join('\n')
      : toPlain(node);

  return { type: 'paragraph', children: [{ type: 'text', value }] };
}

/** Each piece repeats the heading or, where it is the width that is cut, the first column. */
function cutTable({ children, align }: Table, room: number): Pick<Table, 'children' | 'align'>[] {
  const [heading, ...rows] = children;
  if (!heading) return [];

  if (heading.children.length <= MOST_COLUMNS) {
    if (weigh(heading) > HEAVIEST_HEADING) return [{ align, children }];

    const left = Math.max(room - weigh(heading), room / 2);
    const groups = rows.length > 0 ? grouped(rows, weigh, left) : [[]];
    return groups.map((group) => ({ align, children: [heading, ...group] }));
  }

  const width = MOST_COLUMNS - 1;
  return Array.from({ length: Math.ceil((heading.children.length - 1) / width) }, (_, piece) => {
    const kept = (_: unknown, at: number) => at === 0 || Math.floor((at - 1) / width) === piece;
    const narrowed = (row: TableRow) => ({ ...row, children: row.children.filter(kept) });
    return { align: align?.filter(kept), children: children.map(narrowed) };
  });
}

function grouped<Item>(items: Item[], weightOf: (item: Item) => number, room: number): Item[][] {
  const groups: Item[][] = [];
  let used = Number.POSITIVE_INFINITY;

  for (const item of items) {
    const weight = weightOf(item);
    if (used + weight > room) {
      groups.push([]);
      used = 0;
    }
    groups.at(-1)?.push(item);
    used += weight;
  }
  return groups;
}

function cutText(text: string, room: number): string[] {
  const pieces: string[] = [];
  let start = 0;

  while (text.length - start > room) {
    const piece = text.slice(start, start + endOf(text.slice(start, start + room + 2), room));
    pieces.push(piece.replace(/\n$/, ''));
    start += piece.length;
  }
  return start < text.length || pieces.length === 0 ? [...pieces, text.slice(start)] : pieces;
}

/** The best place to stop: after a line, a sentence or a word, and never inside a character. */
function endOf(text: string, room: number): number {
  for (const boundary of BOUNDARIES) {
    const last = [...text.slice(0, room).matchAll(boundary)].at(-1);
    if (last && last.index > room / 4) return last.index + last[0].length;
  }

  const insidePair = (text.codePointAt(room - 1) ?? 0) > 0xffff;
  return characters.segment(text).containing(room)?.index || (insidePair ? room + 1 : room);
}
