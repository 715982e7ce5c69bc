// The parser is quadratic on some input, and whatever walks its tree is recursive. Steps are counted and not
// timed, so that one text always gives one tree.

import type { Nodes } from 'mdast';
import type { Options } from 'mdast-util-from-markdown';

type Extension = NonNullable<Options['extensions']>[number];
type Construct = Exclude<NonNullable<Extension['text']>[string], unknown[] | undefined>;

export class TooIntricate extends Error {}

const MOST_STEPS = 3_000_000;
const DEEPEST_INDENT = 80;
const DEEPEST_NODE = 40;
const MOST_COLUMNS = 100;

const BACKTICK = '`'.charCodeAt(0);
const UNDERLINES_AND_ROWS = [...'=-|'].map((character) => character.charCodeAt(0));

/** A parser extension that matches nothing, and throws once the text has cost too much. */
export function budget(length: number): Extension {
  let steps = 0;
  const spend = (more: number) => {
    steps += more;
    if (steps > MOST_STEPS) throw new TooIntricate();
  };

  // A mark may send the parser back over its paragraph, a long run once for each mark, and backticks to the end.
  const marks: Construct = {
    // The parser must never be started in the middle of a run of backticks.
    previous: (code) => code !== BACKTICK,
    tokenize(effects, _ok, nok) {
      let first: number | null = null;
      let run = 0;
      spend(this.events.length);
      effects.enter('data');

      return function count(code): ReturnType<typeof nok> {
        if (run > 0 && code !== first) {
          spend(first === BACKTICK ? (run > 3 ? length : 0) : run * run);
          return nok(code);
        }
        first = code;
        run++;
        effects.consume(code);
        return count;
      };
    },
  };

  const nesting: Construct = {
    tokenize(_effects, _ok, nok) {
      if (this.now().column > DEEPEST_INDENT) throw new TooIntricate();
      return nok;
    },
  };

  // A line of a list, a quote or a table, or under a heading, may send it back over the lines before.
  const lines: Construct = {
    tokenize(_effects, _ok, nok) {
      const { line, column } = this.now();

      return (code) => {
        if (column > 1 || this.parser.lazy[line - 1] || UNDERLINES_AND_ROWS.includes(code ?? 0)) spend(line);
        return nok(code);
      };
    },
  };

  const at = (characters: string, construct: Construct) =>
    Object.fromEntries([...characters].map((character) => [character.charCodeAt(0), construct]));

  return { text: at('*_~]`', marks), document: { ...at('>*+-0123456789', nesting), null: [lines] } };
}

export function checkShape(node: Nodes, depth = 0): void {
  if (!('children' in node)) return;
  if (depth > DEEPEST_NODE || (node.type === 'tableRow' && node.children.length > MOST_COLUMNS))
    throw new TooIntricate();

  for (const child of node.children) checkShape(child, depth + 1);
}
