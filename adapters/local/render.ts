import { styleText } from 'node:util';
import type { Outgoing } from '../../src/contracts/adapter.ts';
import { parse } from '../markdown/parse.ts';
import { toPlain } from '../markdown/plain.ts';
import { BLANK, harmless } from '../markdown/unseen.ts';

const LIKE_BAR = new RegExp(`^(${BLANK.source}*)[│┃║┆┇┊┋╎╏╽╿▏▎▕⎜⎟⎢⎥⎪⏐∣❘❙｜￨ǀ]`, 'gmu');

/** A message for a terminal. A button is shown as the command to type. */
export function render({ text, footer, buttons = [] }: Outgoing, files: string[], colour: boolean): string {
  const aside = [
    ...(footer ? footer.split('\n') : []),
    ...files.map((path) => `→ ${path}`),
    buttons.map(({ label, command }) => `[${label}: ${command}]`).join(' '),
  ]
    .filter(Boolean)
    .flatMap((lines) => lines.split('\n'))
    .map((line) => `│ ${harmless(line)}`);

  // The bar marks the gateway's own words, so an expert's text may not begin a line with it.
  const body = harmless(toPlain(parse(text))).replace(LIKE_BAR, '$1¦');
  return [body, ...aside.map((line) => (colour ? styleText('dim', line) : line))].join('\n');
}
