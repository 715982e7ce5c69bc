import type { Outgoing } from '../../src/contracts/adapter.ts';
import { parse } from './parse.ts';
import { toPlain } from './plain.ts';

/** The line that parts an expert's words from the gateway's, where a format has nothing else to do it with. */
const RULE = '──────';

/** The footer, and each button as the command to type, for a format that has no place for either. */
export function footnote({ footer, buttons = [] }: Outgoing): string {
  const lines = [footer, ...buttons.map(({ label, command }) => `${label}: ${command}`)].filter(Boolean);
  return lines.length > 0 ? [RULE, ...lines].join('\n') : '';
}

/** The whole message as plain text. */
export function flatten(message: Outgoing): string {
  return [withoutRule(toPlain(parse(message.text))), footnote(message)].filter(Boolean).join('\n');
}

export function withoutRule(text: string): string {
  return text.replace(/^\s*─+\s*$/gm, '---');
}
