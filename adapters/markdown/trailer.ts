// The footer and the buttons, held to the room that every message keeps for them.

import type { Button, Outgoing } from '../../src/contracts/adapter.ts';
import { clip } from '../../src/contracts/text.ts';
import { harmless } from './unseen.ts';

const LONGEST_FOOTER = 2000;
const LONGEST_LABEL = 40;
const MOST_BUTTONS = 10;
const MOST_BUTTON_BYTES = 2000;

/** A button for which there is no room joins the footer, as the command to type. */
export function trailer({ footer, buttons = [] }: Outgoing): { footer: string; buttons: Button[] } {
  let bytes = 0;
  const kept = buttons
    .slice(0, MOST_BUTTONS)
    .map(({ label, command }) => ({ label: clip(label.trim() || command, LONGEST_LABEL), command }))
    .filter(({ label, command }) => {
      bytes += nestedBytes(label + command);
      return bytes <= MOST_BUTTON_BYTES;
    });

  const lines = [footer, ...buttons.slice(kept.length).map(typed)].filter(Boolean);
  return { footer: clip(harmless(lines.join('\n')).trim(), LONGEST_FOOTER), buttons: kept };
}

export function typed({ label, command }: Button): string {
  return `${label}: ${command}`;
}

/** Its size as JSON inside JSON, which is how Feishu takes content. */
export function nestedBytes(text: string): number {
  return Buffer.byteLength(JSON.stringify(JSON.stringify(text)));
}
