// Reading the AI SDK's messages, and the notes that the gateway keeps on them.

import type { ModelMessage, ToolCallPart, ToolResultPart } from 'ai';
import type { ToolResult } from '../contracts/tool.ts';

/** They are stored with the message, under a provider's name that no provider reads. */
type Notes = {
  /** The model that wrote it. */
  author?: string;
  /** It was written without sight of the prompt's images. */
  blind?: boolean;
  /** Trimming must keep it. */
  pinned?: boolean;
  /** It is the brief of a run that began as a quick lookup. */
  lookup?: boolean;
};

export function noted(message: ModelMessage, notes: Notes): ModelMessage {
  return { ...message, providerOptions: { skillmoe: { ...message.providerOptions?.skillmoe, ...notes } } };
}

export function noteOn(message: ModelMessage, name: keyof Notes): unknown {
  return message.providerOptions?.skillmoe?.[name];
}

export function said(content: string): ModelMessage {
  return { role: 'user', content };
}

export function textIn({ content }: ModelMessage): string {
  if (typeof content === 'string') return content;
  return content.map((part) => (part.type === 'text' ? part.text : '')).join('');
}

export function callsIn(message: ModelMessage): ToolCallPart[] {
  if (message.role !== 'assistant' || typeof message.content === 'string') return [];
  return message.content.filter((part) => part.type === 'tool-call');
}

export function resultsIn(message: ModelMessage): ToolResultPart[] {
  return message.role === 'tool' ? message.content.filter((part) => part.type === 'tool-result') : [];
}

/** The results in the tool messages right after the message at `index`. */
export function resultsAfter(history: ModelMessage[], index: number): ToolResultPart[] {
  const after = history.slice(index + 1);
  const end = after.findIndex(({ role }) => role !== 'tool');
  return (end === -1 ? after : after.slice(0, end)).flatMap(resultsIn);
}

export function outputOf({ ok, text }: ToolResult): ToolResultPart['output'] {
  return ok ? { type: 'text', value: text } : { type: 'error-text', value: `Error: ${text}` };
}
