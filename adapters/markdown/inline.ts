// Writes the inside of a paragraph, a heading or a cell. A library's writer escapes whatever might be markup,
// and a platform that is not quite CommonMark shows those backslashes; this escapes only what would be.

import type { Heading, Paragraph, PhrasingContent, TableCell } from 'mdast';
import { descendants } from './parse.ts';
import { joined } from './tame.ts';

export const ZERO_WIDTH_SPACE = '\u200b';

export interface Dialect {
  lineBreak: string;
  /** Keeps a character from forming markup with the next. */
  detach(character: string): string;
}

const MARKERS = { emphasis: '*', strong: '**', delete: '~~' };

const OPENS_BLOCK = /(?<=\n)(?:#{1,6}(?=\s|$)|>|[-+*](?=\s|$)|[-=|:](?=[-=|: \t]*$)|\d{1,9}[.)](?=\s|$))/gm;
const INLINE_MARKUP =
  /\\(?=[!-/:-@[-`{-~\n]|$)|_+|~+|[*`[\]]|<(?![\s\u200b=])|&(?=#?\w{1,32};)|!$|(?<!\w)@(?=(?:channel|here|everyone)\b)/g;
const WORD = /[\p{L}\p{N}]/u;

export function writeInline(block: Paragraph | Heading | TableCell, dialect: Dialect): string {
  const nodes = descendants(block);
  const words = nodes.map((node) => (node.type === 'text' ? node.value : '')).join('');
  const has = (...types: string[]) => nodes.some(({ type }) => types.includes(type));
  const twice = (character: string) => words.indexOf(character) !== words.lastIndexOf(character);

  // A mark with nothing to pair with is plain text.
  const pairs = {
    '*': twice('*') || has('emphasis', 'strong'),
    '`': twice('`') || has('inlineCode'),
    '~': twice('~') || has('delete'),
    _: twice('_'),
  };

  function escaped(text: string, inLink: boolean, next: PhrasingContent | undefined): string {
    return text.replace(INLINE_MARKUP, (found: string, at: number) => {
      const before = text.charAt(at - 1);
      const after = text.charAt(at + found.length);
      const spaced = before === ' ' && after === ' ';
      const escapeIf = (needed: boolean) => (needed ? found.replace(/./g, '\\$&') : found);

      switch (found[0]) {
        case '*':
          return escapeIf(pairs['*'] && !spaced);
        case '_':
          return escapeIf(pairs._ && !spaced && !(WORD.test(before) && WORD.test(after)));
        case '~':
          return escapeIf(pairs['~'] && (!spaced || found.length > 2));
        case '`':
          return escapeIf(pairs['`']);
        case '[':
          return escapeIf(inLink);
        case ']':
          return !inLink && /[(:]/.test(after) ? dialect.detach(found) : escapeIf(inLink);
        case '<':
        case '@':
          return dialect.detach(found);
        case '!':
          return next?.type === 'link' ? dialect.detach(found) : found;
        case '&':
          return '&amp;';
        default:
          return escapeIf(true);
      }
    });
  }

  function write(nodes: PhrasingContent[], within: string[]): string {
    const inLink = within.includes('link');
    const children = unnested(nodes, within);

    const written = children.map((node, at) => {
      const [previous, next] = [children[at - 1], children[at + 1]];

      if (node.type === 'text') return escaped(node.value, inLink, next);
      if (node.type === 'inlineCode')
        return (previous?.type === node.type ? ZERO_WIDTH_SPACE : '') + code(node.value);
      if (node.type === 'link')
        return `[${write(node.children, [...within, 'link'])}](${node.url.replace(/&(?=#?\w+;)/g, '&amp;')})`;
      if (node.type !== 'emphasis' && node.type !== 'strong' && node.type !== 'delete') return '';

      const inner = write(node.children, [...within, node.type]);
      const edge = (neighbour: PhrasingContent | undefined, end: number) =>
        neighbour?.type === 'text' ? neighbour.value.at(end) : neighbour || within.length > 0 ? '' : ' ';
      const apart = previous && previous.type in MARKERS ? ZERO_WIDTH_SPACE : '';

      return apart + emphasised(MARKERS[node.type], inner, edge(previous, -1), edge(next, 0));
    });
    return written.join('');
  }

  const text = write(block.children, [])
    .replace(/^\s+/, (space) => (space.includes('\n') ? '' : space))
    .trimEnd();
  if (block.type === 'paragraph') return lines(text).join(dialect.lineBreak);

  const line = text.replaceAll('\n', ' ');
  if (block.type === 'heading') return line.replace(/(?<=^|\s)#+$/, '\\$&');

  // Slack refuses a table with an empty cell.
  return line.replaceAll('|', '\\|') || ZERO_WIDTH_SPACE;
}

/** Bold within bold looks no different, and its marks would close the outer ones. */
function unnested(nodes: PhrasingContent[], within: string[]): PhrasingContent[] {
  return joined(
    nodes.flatMap((node) =>
      'children' in node && within.includes(node.type) ? unnested(node.children, within) : node,
    ),
  );
}

/** No line may be empty, be indented into code, or open a block of its own. */
function lines(text: string): string[] {
  const inert = `\n${text}`.replace(OPENS_BLOCK, (found) =>
    /^\d/.test(found) ? `${found.slice(0, -1)}\\${found.at(-1)}` : `\\${found}`,
  );
  return inert
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => line.replace(/^[ \t]+/, (indent) => '\u00a0'.repeat(indent.length)));
}

function code(value: string): string {
  const line = value.replaceAll('\n', ' ');
  const longest = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longest + 1);
  const padded = /^`|`$/.test(line) || (line.startsWith(' ') && line.endsWith(' ') && line.trim() !== '');

  return padded ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** CommonMark does not close `**重要：**请看`, where punctuation meets a letter. An invisible character inside does. */
function emphasised(marker: string, inner: string, before = '', after = ''): string {
  const guard = (inside: string, outside: string) => {
    const holds =
      WORD.test(inside) || inside === ZERO_WIDTH_SPACE || (/[^\s*~]/.test(inside) && /\s/.test(outside));
    return holds ? '' : ZERO_WIDTH_SPACE;
  };
  return marker + guard(inner.charAt(0), before) + inner + guard(inner.slice(-1), after) + marker;
}
