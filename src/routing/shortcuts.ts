// A shortcut is a whole message of a fixed shape, such as "note: {text}", that stands for one tool call.

import type { Step } from '../contracts/executor.ts';
import type { Card } from '../contracts/expert.ts';
import { patternOf } from './phrase.ts';

export interface Shortcut {
  expert: string;
  /** The call that this message stands for, if it has the shortcut's shape. */
  match(message: string): Step | undefined;
}

const BREAK = '[\\s:：,，]';
const COURTESY = '(?:(?:please|请|帮我|麻烦)\\s*)*';
const END = '[\\s?？!！.。]*';

/** A question, or a pointer such as "this", is not the text itself. */
const NEEDS_THOUGHT =
  /[?？]$|^(?:this|that|it|the above|[吧啊呀哈]|[这那](?:个|些|件事)?|(?:上面|刚才|以上).{0,6})[.。!！]?$/i;

/** Shapes with more words of their own come first, so that "notes about {text}" is not taken for "notes {text}". */
export function shortcutsOf(cards: Card[]): Shortcut[] {
  return cards
    .flatMap(({ id, shortcuts }) =>
      shortcuts.flatMap((own) => own.match.map((shape) => ({ id, shape, own }))),
    )
    .sort((a, b) => fixedIn(b.shape) - fixedIn(a.shape))
    .map(({ id, shape, own }) => {
      const { pattern, names } = compile(shape);

      return {
        expert: id,
        match(message) {
          const values = pattern.exec(message.trim())?.slice(1);
          if (!values || values.some((value) => NEEDS_THOUGHT.test(value))) return undefined;

          const input = { ...own.with, ...Object.fromEntries(names.map((name, at) => [name, values[at]])) };
          return { id: 'shortcut', tool: own.tool, input };
        },
      };
    });
}

function fixedIn(shape: string): number {
  return shape.replace(/\{\w+\}/g, '_').length;
}

function compile(shape: string): { pattern: RegExp; names: string[] } {
  const pieces = shape.split(/\{(\w+)\}/);
  const names = pieces.filter((_, at) => at % 2 === 1);

  // A space in the shape must be there in the message, or 查笔记 {text} would match 查笔记本.
  const literal = (piece: string) =>
    piece &&
    patternOf(piece).replace(/[:：]/g, '\\s*[:：]') + (/[^:：]\s$/.test(piece) ? `(?=${BREAK})` : '');
  const source = pieces
    .map((piece, at) => (at % 2 === 1 ? `(?!${BREAK})(.+?)` : literal(piece)))
    .filter(Boolean)
    .join(`${BREAK}*`);

  return { pattern: new RegExp(`^${COURTESY}${source}${shape.endsWith('}') ? '' : END}$`, 'is'), names };
}
