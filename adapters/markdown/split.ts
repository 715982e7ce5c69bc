// Cuts a message into parts that fit a platform. It cuts the tree and not the text, so a fence, a table or
// a link that is cut is whole on both sides.

import type { Nodes, Root } from 'mdast';
import type { Outgoing } from '../../src/contracts/adapter.ts';
import { parse } from './parse.ts';
import { toSource } from './write.ts';

/** The first part notifies, and the last carries the footer and the buttons. */
export function split(message: Outgoing, fits: (tree: Root) => boolean): Outgoing[] {
  const whole = parse(message.text);
  if (fits(whole)) return [message];

  const texts = cut(whole, (tree) => fits(parse(toSource(tree)))).map(toSource);
  const { footer, buttons, mention, ...common } = message;

  return texts.map((text, at) => ({
    ...common,
    text,
    ...(at === 0 && { mention }),
    ...(at === texts.length - 1 && { footer, buttons }),
  }));
}

/** Fills each part with as many whole blocks as it takes, and halves a block that fits no part alone. */
function cut({ children }: Root, fits: (tree: Root) => boolean): Root[] {
  const rooted = (blocks: Root['children']): Root => ({ type: 'root', children: blocks });
  const parts: Root[] = [];
  let rest = children;

  while (rest[0]) {
    const taken = longestFit(rest.length, (count) => fits(rooted(rest.slice(0, count))));

    if (taken > 0) {
      parts.push(rooted(rest.slice(0, taken)));
      rest = rest.slice(taken);
    } else {
      // A block that cannot be halved, such as one huge table row, goes out as its source.
      const asText = { type: 'code', value: toSource(rest[0]) } as const;
      rest = [...(halve(rest[0]) ?? halve(asText) ?? []), ...rest.slice(1)];
    }
  }
  return parts;
}

/** The largest count that fits. It doubles its way up, so that the cost follows the part and not the whole. */
function longestFit(most: number, fits: (count: number) => boolean): number {
  let low = 0;
  let high = 1;
  while (high <= most && fits(high)) [low, high] = [high, high * 2];

  for (high = Math.min(high, most + 1); high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (fits(middle)) low = middle;
    else high = middle;
  }
  return low;
}

function halve<Node extends Nodes>(node: Node): [Node, Node] | undefined {
  if ('value' in node) {
    const at = middleOf(node.value);
    if (at === undefined) return undefined;

    const end = node.value[at - 1] === '\n' ? at - 1 : at;
    return [
      { ...node, value: node.value.slice(0, end) },
      { ...node, value: node.value.slice(at) },
    ];
  }
  if (!('children' in node)) return undefined;

  // Each half of a table repeats its heading. One row is not cut, since its cells would lose their columns.
  const children: Nodes[] = node.children;
  const heading = node.type === 'table' ? children.slice(0, 1) : [];
  const [only, ...others] = children.slice(heading.length);
  if (!only) return undefined;

  if (others.length === 0) {
    const halves = node.type === 'table' ? undefined : halve(only);
    return (
      halves && [
        { ...node, children: [halves[0]] },
        { ...node, children: [halves[1]] },
      ]
    );
  }

  const at = heading.length + ((others.length + 1) >> 1);
  const numbering = node.type === 'list' && { start: (node.start ?? 1) + at };
  return [
    { ...node, children: children.slice(0, at) },
    { ...node, ...numbering, children: [...heading, ...children.slice(at)] },
  ];
}

/** The best place near the middle: after a line, a sentence or a word, and never inside a character. */
function middleOf(text: string): number | undefined {
  const middle = text.length >> 1;

  for (const boundary of [/\n/g, /[。！？]|[.!?] /g, /[ ，；]/g, /./gsu]) {
    boundary.lastIndex = middle - (boundary.unicode ? 1 : 0);
    const found = boundary.exec(text);
    const at = found ? found.index + found[0].length : text.length;
    if (at < text.length * 0.9) return at;
  }
  return undefined;
}
