// Turns what a model sent into an answer that is safe to show, store and send back, or says why it is none.

import { randomInt } from 'node:crypto';
import type { ToolCallPart } from 'ai';
import { messageOf } from '../contracts/text.ts';
import type { ToolSpec } from '../contracts/tool.ts';
import { decode, isRecord, schemaOf } from './arguments.ts';
import { part } from './markup.ts';
import type { Completion, Reply } from './provider.ts';
import { callId } from './repair.ts';
import { callsInMarkup, closingCalls } from './text-calls.ts';

interface Flaw {
  /** For the log and for people. */
  problem: string;
  /** For the model's next try. */
  advice: string;
  retries: number;
}

const EMPTY: Flaw = {
  problem: 'the reply was empty',
  advice:
    'Your last reply was empty. Answer now. If you have used tools, give a summary of what you did and found.',
  retries: 1,
};

const TOO_LONG: Flaw = {
  problem: 'the reply was cut at its length limit',
  advice:
    'Your last reply hit the length limit and was not used. Think less, be brief, and write long files in pieces.',
  retries: 1,
};

const wrongCall = (why: string): Flaw => ({
  problem: 'its tool calls could not be read',
  advice: `Nothing in your last reply was run or shown. ${why} Try again.`,
  retries: 2,
});

export function readReply(reply: Reply, tools: ToolSpec[]): Completion | Flaw {
  if (reply.cutByLength) return TOO_LONG;

  const names = tools.map(({ name }) => name);
  const { visible, calls: markup } = part(reply.text, tools.length > 0);
  const { before: text, calls: closing } = closingCalls(visible, names);

  // A server that parses calls may leave their markup in the text as well.
  const written =
    reply.calls.length > 0 ? [] : [...markup.map(callsInMarkup), ...closing.map((call) => [call])];
  if (written.some((calls) => calls.length === 0)) {
    return wrongCall('A tool call was unfinished, or was not valid JSON with a "name" and "arguments".');
  }

  const unknown = written.flat().find(({ tool }) => !names.includes(tool));
  if (unknown)
    return wrongCall(`There is no tool named ${unknown.tool}. The tools are: ${names.join(', ')}.`);

  const given = written
    .flat()
    .map(({ tool, input }): ToolCallPart => ({ type: 'tool-call', toolCallId: '', toolName: tool, input }));

  const calls: ToolCallPart[] = [];
  for (const call of [...reply.calls, ...given]) {
    const input = objectFrom(call.input);
    if (typeof input === 'string') return wrongCall(`The arguments of ${call.toolName} ${input}.`);

    const tool = tools.find(({ name }) => name === call.toolName);
    const distinct = call.toolCallId && calls.every(({ toolCallId }) => toolCallId !== call.toolCallId);
    const toolCallId = distinct ? call.toolCallId : callId(randomInt(36 ** 8));
    calls.push({ ...call, toolCallId, input: decode(input, tool && schemaOf(tool)) });
  }
  if (!text && calls.length === 0) return EMPTY;

  return {
    message: {
      role: 'assistant',
      content: [...reply.reasoning, ...(text ? [{ type: 'text', text } as const] : []), ...calls],
    },
    text,
    calls: calls.map(({ toolName, input }) => ({ tool: toolName, input })),
    inputTokens: reply.inputTokens,
    outputTokens: reply.outputTokens,
  };
}

/** The arguments, or what is wrong with them. */
function objectFrom(input: unknown): Record<string, unknown> | string {
  try {
    const value: unknown = typeof input === 'string' ? JSON.parse(input.trim() || '{}') : (input ?? {});
    return isRecord(value)
      ? value
      : `must be one JSON object, not ${Array.isArray(value) ? 'a list' : `a ${typeof value}`}`;
  } catch (error) {
    return `were not valid JSON: ${messageOf(error)}`;
  }
}
