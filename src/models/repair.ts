// Makes a history that any provider takes, whichever models wrote it and wherever it was cut off.

import type { ModelMessage, ToolCallPart } from 'ai';
import { isRecord } from './arguments.ts';
import { hasImage } from './images.ts';
import { callsIn, noteOn, outputOf, resultsAfter, textIn } from './messages.ts';

const NO_RESULT = outputOf({ ok: false, text: 'This call has no recorded result.' });

/** Nine letters and digits, which is all that the strictest provider takes. */
export function callId(number: number): string {
  return `c${number.toString(36).padStart(8, '0')}`;
}

/** Each call is followed by exactly one result, no result stands alone, and no message is empty. */
export function repair(history: ModelMessage[], reader: string): ModelMessage[] {
  const ids = new Set<string>();

  const mend = (call: ToolCallPart, own: boolean): ToolCallPart => {
    let id = own ? call.toolCallId : '';
    for (let number = ids.size; !id || ids.has(id); number++) id = callId(number);
    ids.add(id);

    const toolName = call.toolName.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
    return { ...call, toolCallId: id, toolName, input: isRecord(call.input) ? call.input : {} };
  };

  return history.flatMap((message, index): ModelMessage[] => {
    const calls = callsIn(message);
    if (message.role === 'tool') return [];
    if (calls.length === 0 && !textIn(message).trim() && !hasImage(message)) return [];
    if (message.role !== 'assistant' || typeof message.content === 'string') return [message];

    const results = resultsAfter(history, index);
    const answers: ModelMessage[] = [];

    const content = message.content
      .filter((part) => part.type !== 'text' || part.text.trim())
      .map((part) => {
        if (part.type !== 'tool-call') return part;

        const call = mend(part, noteOn(message, 'author') === reader);
        const { toolCallId, toolName } = call;
        const output = results.find((result) => result.toolCallId === part.toolCallId)?.output ?? NO_RESULT;
        answers.push({ role: 'tool', content: [{ type: 'tool-result', toolCallId, toolName, output }] });
        return call;
      });
    return [{ ...message, content }, ...answers];
  });
}
