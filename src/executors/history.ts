// The model loop's transcript: the AI SDK's messages, exactly as the provider sent and expects them.

import type { ModelMessage, ToolCallPart, ToolResultPart } from 'ai';
import type { ToolResult } from '../contracts/tool.ts';

export function isMessage(entry: unknown): entry is ModelMessage {
  return typeof entry === 'object' && entry !== null && 'role' in entry && 'content' in entry;
}

export function callsIn(message: ModelMessage): ToolCallPart[] {
  if (message.role !== 'assistant' || typeof message.content === 'string') return [];
  return message.content.filter((part) => part.type === 'tool-call');
}

export function textIn({ content }: ModelMessage): string {
  if (typeof content === 'string') return content;
  return content.map((part) => (part.type === 'text' ? part.text : '')).join('');
}

export function resultMessage(
  { toolCallId, toolName }: ToolCallPart,
  { ok, text }: ToolResult,
): ModelMessage {
  const output: ToolResultPart['output'] = ok
    ? { type: 'text', value: text }
    : { type: 'error-text', value: `Error: ${text}` };
  return { role: 'tool', content: [{ type: 'tool-result', toolCallId, toolName, output }] };
}

/** The calls of the message at `index`, each with its result if the tool messages right after it hold one. */
function resultsAt(history: ModelMessage[], index: number) {
  const [message, ...after] = history.slice(index);
  const end = after.findIndex(({ role }) => role !== 'tool');

  const results = (end === -1 ? after : after.slice(0, end))
    .flatMap((result) => (result.role === 'tool' ? result.content : []))
    .filter((part) => part.type === 'tool-result');

  return (message ? callsIn(message) : []).map((call) => ({
    call,
    output: results.find(({ toolCallId }) => toolCallId === call.toolCallId)?.output,
  }));
}

export function unanswered(history: ModelMessage[], index: number): ToolCallPart[] {
  return resultsAt(history, index).flatMap(({ call, output }) => (output ? [] : call));
}

export function succeeded(history: ModelMessage[], index: number): ToolCallPart[] {
  return resultsAt(history, index).flatMap(({ call, output }) => (output?.type === 'text' ? call : []));
}

/** Providers refuse a call with no result. Gives one to each call that ended a run, or that a stop cut off. */
export function repair(
  history: ModelMessage[],
  resultOf: (call: ToolCallPart) => ToolResult,
): ModelMessage[] {
  return history.flatMap((message, index) => [
    message,
    ...unanswered(history, index).map((call) => resultMessage(call, resultOf(call))),
  ]);
}
