// The words on a card. Cards have dozens of components in three shapes (1.0, 2.0, and the post-like one in
// events), so this walks whatever is there and keeps the fields that people see.

import { z } from 'zod';
import { tryJson } from '../../src/contracts/text.ts';
import { link, table } from '../markup.ts';

const SHOWN = 'card header title subtitle body text content fields elements columns actions extra'.split(' ');
const STUB = /请升级至最新版本客户端|upgrade to the latest (?:app |client )?version|^\[interactive card\]$/i;

const record = z.record(z.string(), z.unknown());
const anchor = z.object({ tag: z.literal('a'), text: z.string(), href: z.string() });
const at = z.object({ tag: z.literal('at'), user_name: z.string() });
const grid = z.object({
  tag: z.literal('table'),
  columns: z.array(z.object({ name: z.string(), display_name: z.string().optional() })),
  rows: z.array(record),
});

/** Undefined where there is only the stub that Feishu gives in place of a card. */
export function readCard(content: unknown): string | undefined {
  const original = z.object({ user_dsl: z.string() }).safeParse(content).data;
  if (original) return wordsOf(tryJson(original.user_dsl)) || undefined;

  const words = wordsOf(content);
  const isOriginal = z.object({ schema: z.string() }).safeParse(content).success;
  return words && (isOriginal || !STUB.test(words)) ? words : undefined;
}

function wordsOf(node: unknown): string {
  if (typeof node === 'string' || typeof node === 'number') return String(node);
  if (Array.isArray(node))
    return lines(node.map((each) => (Array.isArray(each) ? each.map(wordsOf).join('') : wordsOf(each))));

  const fields = record.safeParse(node).data;
  if (!fields) return '';

  const linked = anchor.safeParse(node).data;
  if (linked) return link(linked.text, linked.href);

  const person = at.safeParse(node).data;
  if (person) return `@${person.user_name}`;

  const { columns, rows } = grid.safeParse(node).data ?? {};
  if (columns && rows) {
    const head = columns.map(({ name, display_name }) => display_name ?? name);
    return `\n${table([head, ...rows.map((row) => columns.map(({ name }) => wordsOf(row[name])))])}\n`;
  }

  const [translated] = Object.values(record.safeParse(fields.i18n_elements ?? fields.i18n).data ?? {});
  const words = lines([...SHOWN.map((key) => fields[key]), translated].map(wordsOf));
  return fields.tag === 'button' ? `[${words}]` : words;
}

function lines(parts: string[]): string {
  return parts.filter(Boolean).join('\n');
}
