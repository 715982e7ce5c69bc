// The gateway's words suggest `/tasks`. A platform with slash commands of its own would keep that from the bot.

import type { Address, Outgoing } from '../contracts/adapter.ts';
import type { OutboxTable } from '../store/schema.ts';
import { WORDS } from './wording.ts';

const NAMES = Object.keys(WORDS.en.help.commands).join('|');
const HINT = new RegExp(`(?<=\`)/(?=(?:${NAMES})[ \`])`, 'g');
/** An expert's or a model's `/status` is more likely a path, so beside their words a hint must name a task. */
const HINT_WITH_TASK = new RegExp(`(?<=\`)/(?=(?:${NAMES}) \\d)`, 'g');

/** The message, with its commands as they can be typed where it lands. */
export function typeable(
  message: Outgoing,
  purpose: OutboxTable['purpose'],
  { thread, direct, message: answered }: Address,
  slashCommand: string | undefined,
): Outgoing {
  if (!slashCommand) return message;

  // A slash command cannot be used in a thread.
  const isNotice = purpose === 'notice';
  const mark = isNotice && !thread && (direct || !answered) ? `${slashCommand} ` : '!';
  return { ...message, text: message.text.replace(isNotice ? HINT : HINT_WITH_TASK, () => mark) };
}
