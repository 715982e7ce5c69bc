// What a model's refusals have taught about it, and the prompt in the form that it takes.

import type { ModelMessage } from 'ai';
import type { Fault } from './faults.ts';
import { noteOn } from './messages.ts';
import type { Prompt } from './provider.ts';
import { repair } from './repair.ts';
import { toolsAsText } from './text-tools.ts';
import { sizeOf, trim } from './trim.ts';

export interface Quirks {
  toolsAsText?: boolean;
  /** It knows no effort below `low`, or cannot be told one at all. */
  effort?: 'from low' | 'none';
  /** Otherwise it gets its own reasoning back, and no other model's. */
  reasoning?: 'always' | 'never';
  /** The bytes of system prompt and history that fit its window. */
  room?: number;
}

const NO_REASONING = { type: 'reasoning', text: '(none)' } as const;

/** `advice` follows the history, and takes no part in its trimming. */
export function shape(prompt: Prompt, reader: string, quirks: Quirks, advice: ModelMessage[] = []): Prompt {
  const history = repair(prompt.messages, reader).map((message) => withReasoning(message, reader, quirks));
  const fitted = quirks.room ? trim(history, quirks.room - Buffer.byteLength(prompt.system)) : history;
  const shaped = { ...prompt, effort: effortOf(prompt, quirks), messages: [...fitted, ...advice] };

  return quirks.toolsAsText ? toolsAsText(shaped) : shaped;
}

/** The lesson of a refusal, if there is one that would change the request. */
export function learn(
  { kind, message }: Fault,
  prompt: Prompt,
  reader: string,
  quirks: Quirks,
): Quirks | undefined {
  const effort = effortOf(prompt, quirks);
  if (kind === 'no-effort' && effort) return { effort: effort === 'minimal' ? 'from low' : 'none' };

  if (kind === 'no-tools' && !quirks.toolsAsText && prompt.tools?.length) return { toolsAsText: true };
  if (kind === 'wants-reasoning' && quirks.reasoning !== 'always') return { reasoning: 'always' };
  if (kind === 'no-reasoning' && quirks.reasoning !== 'never') return { reasoning: 'never' };
  if (kind !== 'overflow') return undefined;

  const sizeIn = (room: number | undefined) =>
    Buffer.byteLength(prompt.system) +
    sizeOf(shape(prompt, reader, { ...quirks, toolsAsText: false, room }).messages);

  const refused = sizeIn(quirks.room);
  const room = Math.ceil(refused * shareThatFits(message));
  return sizeIn(room) < refused ? { room } : undefined;
}

function effortOf({ effort }: Prompt, quirks: Quirks): Prompt['effort'] {
  if (quirks.effort === 'none') return undefined;
  return quirks.effort && effort === 'minimal' ? 'low' : effort;
}

/** Most errors give the window and the prompt in tokens. A fifth is left for the reply and for error. */
function shareThatFits(message: string): number {
  const counts = message.match(/\b\d{3,8}(?= (input )?tokens| maximum)/g)?.map(Number) ?? [];
  return counts.length === 2 ? (0.8 * Math.min(...counts)) / Math.max(...counts) : 0.6;
}

/** Signatures are good only with the model that made them, while DeepSeek wants reasoning on every turn. */
function withReasoning(message: ModelMessage, reader: string, { reasoning }: Quirks): ModelMessage {
  if (message.role !== 'assistant') return message;

  const own = noteOn(message, 'author') === reader;
  const parts =
    typeof message.content === 'string'
      ? [{ type: 'text', text: message.content } as const]
      : message.content;
  const content = parts
    .filter(({ type }) => type !== 'reasoning' || (own && reasoning !== 'never'))
    .map((part) => (own || part.type !== 'tool-call' ? part : { ...part, providerOptions: undefined }));

  const lacking = reasoning === 'always' && content.every(({ type }) => type !== 'reasoning');
  return { ...message, content: lacking ? [NO_REASONING, ...content] : content };
}
