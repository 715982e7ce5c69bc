// HTML as Markdown for a model to read. Prose is not escaped, so that a quotation from it matches letter for letter.

import { DOMParser } from 'linkedom';

/** The little of the DOM that is used here. */
export interface HtmlNode {
  nodeType: number;
  localName: string;
  textContent: string | null;
  childNodes: Iterable<HtmlNode>;
  getAttribute?(name: string): string | null;
}

type Render = (node: HtmlNode, base?: string) => string;

const TEXT_NODE = 3;
const WIDEST_SPAN = 50;

/** Stands for a space that must outlast the tidying of white space: in code, or before a nested item. */
const KEPT_SPACE = '\u0001';
const KEPT_TAB = '\u0002';
const KEPT_BREAK = '\u0003';

const UNSEEN = new Set('title script style noscript template svg canvas iframe select textarea'.split(' '));
const BLOCKS = new Set(
  `p div section article main header footer nav aside form fieldset figure figcaption details summary
  dl dt dd address center hr caption li tr blockquote`.split(/\s+/),
);

const RULES = new Map<string, Render>([
  ...[1, 2, 3, 4, 5, 6].map((level): [string, Render] => [`h${level}`, heading(level)]),
  ['br', () => '\n'],
  ['a', link],
  ['img', (node) => attribute(node, 'alt') && `[image: ${attribute(node, 'alt')}]`],
  ['code', (node, base) => `\`${inside(node, base)}\``],
  ['pre', codeBlock],
  ['sup', superscript],
  [
    'math',
    (node, base) => (attribute(node, 'alttext') ? `$${attribute(node, 'alttext')}$` : inside(node, base)),
  ],
  ['ul', list],
  ['ol', list],
  ['table', table],
]);

export function parseHtml(html: string) {
  // Unlike a browser, the parser supplies no missing outer elements.
  const whole = /<html[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`;
  return new DOMParser().parseFromString(whole, 'text/html');
}

/** Links are made absolute against `base`. */
export function markdownOf(root: HtmlNode, base?: string): string {
  return tidy(render(root, base))
    .replaceAll(KEPT_SPACE, ' ')
    .replaceAll(KEPT_TAB, '\t')
    .replaceAll(KEPT_BREAK, '');
}

function render(node: HtmlNode, base?: string): string {
  if (node.nodeType === TEXT_NODE) return (node.textContent ?? '').replace(/\s+/g, ' ');
  if (UNSEEN.has(node.localName) || isHidden(node)) return '';

  const rule = RULES.get(node.localName);
  if (rule) return rule(node, base);
  return BLOCKS.has(node.localName) ? block(inside(node, base)) : inside(node, base);
}

function isHidden(node: HtmlNode): boolean {
  return (
    typeof node.getAttribute?.('hidden') === 'string' || /display: ?none/i.test(attribute(node, 'style'))
  );
}

function heading(level: number): Render {
  return (node, base) => {
    const text = flat(inside(node, base));
    return text && block(`${'#'.repeat(level)} ${text}`);
  };
}

function link(node: HtmlNode, base?: string): string {
  const content = inside(node, base);
  const href = attribute(node, 'href');
  const target = /^[^#]/.test(href) && URL.canParse(href, base) ? new URL(href, base).href : '';

  if (!flat(content) || !/^(https?|mailto):/.test(target)) return content;
  return content.replace(/\S(.*\S)?/s, (label) => `[${flat(label)}](${target})`);
}

/** Without the mark, ten to the sixth would read as 106. */
function superscript(node: HtmlNode, base?: string): string {
  const text = inside(node, base);
  return /^[-−+]?\d/.test(text) ? `^${text}` : text;
}

function codeBlock(node: HtmlNode): string {
  const code = verbatim(node).replace(/^\n+/, '').trimEnd();
  const fence = code.includes('```') ? '`````' : '```';
  const kept = code
    .replaceAll(' ', KEPT_SPACE)
    .replaceAll('\t', KEPT_TAB)
    .replaceAll('\n', `${KEPT_BREAK}\n`);

  return block(`${fence}\n${kept}\n${fence}`);
}

function verbatim(node: HtmlNode): string {
  if (node.nodeType === TEXT_NODE) return (node.textContent ?? '').replaceAll('\r', '');

  const text = [...node.childNodes].map(verbatim).join('');
  return /^(br|div|li)$/.test(node.localName) && !text.endsWith('\n') ? `${text}\n` : text;
}

function list(node: HtmlNode, base?: string): string {
  let number = Number(attribute(node, 'start')) || 1;

  const items = [...node.childNodes].map((child) => {
    const text = tidy(render(child, base)).replace(/\n+/g, `\n${KEPT_SPACE.repeat(2)}`);
    if (!text || child.localName !== 'li') return text;
    return `${node.localName === 'ol' ? `${number++}.` : '-'} ${text}`;
  });
  return block(items.filter(Boolean).join('\n'));
}

function table(node: HtmlNode, base?: string): string {
  const rows = nearest(node, /^tr$/).map((row) => nearest(row, /^t[dh]$/));

  // Older sites lay a whole page out in tables.
  const isLayout = rows.length === 0 || rows.flat().some((cell) => nearest(cell, /^(table|pre)$/).length > 0);
  if (isLayout) return block(inside(node, base));

  const grid = gridOf(rows, base);
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  const [head, ...body] = grid.map((row) => `| ${Array.from(row, (cell) => cell ?? '').join(' | ')} |`);
  const caption = nearest(node, /^caption$/).map((child) => render(child, base));

  return block([...caption, head, `|${' --- |'.repeat(width)}`, ...body].join('\n'));
}

/** Merged cells keep every other cell under its own heading. One that spans rows is repeated in each. */
function gridOf(rows: HtmlNode[][], base?: string): (string | undefined)[][] {
  const grid = rows.map((): (string | undefined)[] => []);
  const span = (cell: HtmlNode, name: string) => Math.max(Number.parseInt(attribute(cell, name), 10) || 1, 1);

  for (const [top, cells] of rows.entries()) {
    let column = 0;

    for (const cell of cells) {
      while (grid[top]?.[column] !== undefined) column++;

      const text = flat(inside(cell, base)).replaceAll('|', '\\|');
      const width = Math.min(span(cell, 'colspan'), WIDEST_SPAN);

      for (const row of grid.slice(top, top + span(cell, 'rowspan'))) {
        for (let step = 0; step < width; step++) row[column + step] = step === 0 ? text : '';
      }
    }
  }
  return grid;
}

/** The outermost descendants with such a name. */
function nearest(node: HtmlNode, name: RegExp): HtmlNode[] {
  return [...node.childNodes].flatMap((child) =>
    name.test(child.localName) ? [child] : nearest(child, name),
  );
}

function inside(node: HtmlNode, base?: string): string {
  const parts = [...node.childNodes].map((child) => render(child, base));
  return parts.join(node.localName === 'tr' ? ' ' : '');
}

function attribute(node: HtmlNode, name: string): string {
  return node.getAttribute?.(name)?.trim() ?? '';
}

function block(text: string): string {
  return `\n\n${text}\n\n`;
}

function flat(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

function tidy(text: string): string {
  return text
    .replace(/ +/g, ' ')
    .replace(/ ?\n ?/g, '\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
