// The model loop's transcript: the AI SDK's messages, exactly as the provider sent and expects them.

import type { ModelMessage, ToolCallPart } from 'ai';
import type { ToolResult } from '../contracts/tool.ts';
import { callsIn, outputOf, resultsAfter } from '../models/messages.ts';

export function isMessage(entry: unknown): entry is ModelMessage {
  return typeof entry === 'object' && entry !== null && 'role' in entry && 'content' in entry;
}

export function resultMessage({ toolCallId, toolName }: ToolCallPart, result: ToolResult): ModelMessage {
  return { role: 'tool', content: [{ type: 'tool-result', toolCallId, toolName, output: outputOf(result) }] };
}

/** The calls of the message at `index`, each with its result if the tool messages right after it hold one. */
export function resultsAt(history: ModelMessage[], index: number) {
  const message = history[index];
  const results = resultsAfter(history, index);

  return (message ? callsIn(message) : []).map((call) => ({
    call,
    output: results.find(({ toolCallId }) => toolCallId === call.toolCallId)?.output,
  }));
}

export function unanswered(history: ModelMessage[], index: number): ToolCallPart[] {
  return resultsAt(history, index).flatMap(({ call, output }) => (output ? [] : call));
}

export function succeeded(history: ModelMessage[]): ToolCallPart[] {
  return history
    .flatMap((_, index) => resultsAt(history, index))
    .flatMap(({ call, output }) => (output?.type === 'text' ? call : []));
}

/** Gives a result to each call that ended a run, or that a stop cut off, so the model knows what became of it. */
export function closeCalls(
  history: ModelMessage[],
  resultOf: (call: ToolCallPart) => ToolResult,
): ModelMessage[] {
  return history.flatMap((message, index) => [
    message,
    ...unanswered(history, index).map((call) => resultMessage(call, resultOf(call))),
  ]);
}
