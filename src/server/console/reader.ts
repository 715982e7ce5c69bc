import type { Root } from 'mdast';
import type { Words } from '../../outbox/wording.ts';
import type { Prose } from './shapes.ts';

/** Whoever looks at the page: their language, and the way to show them Markdown. */
export interface Reader {
  w: Words;
  prose(markdown: string): Prose;
}

const MOST_KEPT = 400;

/** The page asks for the same texts every second, so their trees are kept, without the parser's positions. */
export function proseBy(parse: (markdown: string) => Root): Reader['prose'] {
  const kept = new Map<string, Prose>();
  const bare = (key: string, value: unknown) => (key === 'position' ? undefined : value);

  return (markdown) => {
    const prose: Prose = kept.get(markdown) ?? JSON.parse(JSON.stringify(parse(markdown), bare));
    if (kept.size >= MOST_KEPT) kept.clear();
    kept.set(markdown, prose);
    return prose;
  };
}
