// Cuts a message into parts that fit a platform. Each block is measured once, and the parts are filled by sums.

import type { Root, RootContent } from 'mdast';
import type { Outgoing } from '../../src/contracts/adapter.ts';
import { asProse, cut, weigh } from './cut.ts';
import { parse } from './parse.ts';
import { toPlain } from './plain.ts';
import { toSource } from './write.ts';

/** The share that a block takes of each of a platform's limits. A message fits while no sum is over 1. */
export type Fits = (block: RootContent) => number[];

interface Measured {
  block: RootContent;
  shares: number[];
  /** It continues the block before it, and would look like a new one in the same message. */
  continues?: boolean;
}

/** Pieces aim a little under the limit, since weight is only an estimate of size. */
const FILL = 0.9;

/**
 * The first part notifies, and the last carries the footer and the buttons. The cuts depend on the text alone,
 * so a message whose footer is revised keeps its parts.
 */
export function split(message: Outgoing, fits: Fits): Outgoing[] {
  const blocks = measured(parse(message.text), fits);
  if (fitTogether(blocks)) return [message];

  const texts = parts(blocks, fits).flatMap((part) => {
    const text = toSource(part);
    if (fitTogether(measured(parse(text), fits))) return text;

    // A part is sent as text and parsed again. If it reads back larger, it goes as code, which never does.
    const code: Root = { type: 'root', children: [{ type: 'code', value: toPlain(part) }] };
    return parts(measured(code, fits), fits).map(toSource);
  });

  const { footer, buttons, mention, ...common } = message;
  const said = texts.filter(Boolean);

  return (said.length > 0 ? said : ['']).map((text, at, all) => ({
    ...common,
    text,
    ...(at === 0 && { mention }),
    ...(at === all.length - 1 && { footer, buttons }),
  }));
}

function measured({ children }: Root, fits: Fits): Measured[] {
  return children.map((block) => ({ block, shares: fits(block) }));
}

function fitTogether(blocks: Measured[]): boolean {
  return within(blocks.reduce((sums: number[], { shares }) => add(sums, shares), []));
}

function parts(blocks: Measured[], fits: Fits): Root[] {
  const filled: Root[] = [];
  let used: number[] = [];

  for (const { block, shares, continues } of blocks.flatMap((each) => pieces(each, fits))) {
    const part = filled.at(-1);
    used = add(used, shares);

    if (part && !continues && within(used)) {
      part.children.push(block);
    } else {
      filled.push({ type: 'root', children: [block] });
      used = shares;
    }
  }
  return filled;
}

/** Every step makes the block lighter or turns it into prose, which can always be cut. */
function pieces(whole: Measured, fits: Fits): Measured[] {
  if (within(whole.shares)) return [whole];

  const weight = weigh(whole.block);
  const smaller = cut(whole.block, Math.ceil((weight * FILL) / Math.max(...whole.shares)));

  return smaller.flatMap((piece, at) => {
    const block = weigh(piece) < weight ? piece : asProse(piece);
    return pieces({ block, shares: fits(block), continues: at > 0 || whole.continues }, fits);
  });
}

function add(sums: number[], shares: number[]): number[] {
  return shares.map((share, at) => share + (sums[at] ?? 0));
}

/** Three thirds may come to a hair over 1. */
function within(shares: number[]): boolean {
  return shares.every((share) => share < 1 + 1e-9);
}
