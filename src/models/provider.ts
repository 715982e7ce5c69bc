// One call to one model. This file alone loads the AI SDK, and is itself loaded on the first call.

import { jsonSchema, type LanguageModel, type ModelMessage, streamText, type ToolSet } from 'ai';
import { z } from 'zod';
import type { ModelConfig } from '../contracts/config.ts';
import type { ToolSpec } from '../contracts/tool.ts';

export interface Prompt {
  system: string;
  messages: ModelMessage[];
  tools?: ToolSpec[];
}

export interface Completion {
  /** The whole reply, reasoning included, as it must be sent back in the next call. */
  message: ModelMessage;
  text: string;
  calls: { tool: string; input: unknown }[];
  /** The prompt had images, and the model that answered could not see them. */
  blind?: boolean;
  inputTokens: number;
  outputTokens: number;
}

const ANTHROPIC_URL = 'https://api.anthropic.com/v1';
const ANTHROPIC_OUTPUT_TOKENS = 16_000;

// The SDK would otherwise print its warnings to standard output, where commands print their data.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** Streams the reply, so that a long one is told from a dead connection by its silences. */
export async function complete(
  config: ModelConfig,
  { system, messages, tools = [] }: Prompt,
  silenceMs: number,
  signal: AbortSignal,
): Promise<Completion> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(new Error(`silent for ${silenceMs / 1000} s`)), silenceMs);
  const abortSignal = AbortSignal.any([signal, silence.signal]);

  try {
    const result = streamText({
      model: await connect(config),
      system,
      messages,
      tools: declare(tools),
      maxOutputTokens: config.provider === 'anthropic' ? ANTHROPIC_OUTPUT_TOKENS : undefined,
      maxRetries: 0,
      abortSignal,
      onError: () => {},
    });

    for await (const part of result.fullStream) {
      if (part.type === 'error') throw part.error;
      timer.refresh();
    }
    abortSignal.throwIfAborted();

    const message = (await result.response).messages.find(({ role }) => role === 'assistant');
    const text = (await result.text).trim();
    const calls = (await result.toolCalls).map(({ toolName, input }) => ({ tool: toolName, input }));
    if (!message || (!text && calls.length === 0)) throw new Error('the reply was empty');

    const { inputTokens = 0, outputTokens = 0 } = await result.usage;
    return { message, text, calls, inputTokens, outputTokens };
  } finally {
    clearTimeout(timer);
  }
}

/** The address and the key are always given, or a provider would read its own variables for them. */
async function connect({ provider, baseUrl, apiKey, model }: ModelConfig): Promise<LanguageModel> {
  if (provider === 'anthropic') {
    const { createAnthropic } = await import('@ai-sdk/anthropic');
    const baseURL = baseUrl?.replace(/(\/v1)?$/, '/v1') ?? ANTHROPIC_URL;
    return createAnthropic({ baseURL, apiKey: apiKey ?? '' })(model);
  }

  const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
  return createOpenAICompatible({ name: 'compatible', baseURL: baseUrl ?? '', apiKey, includeUsage: true })(
    model,
  );
}

/** The SDK gets schemas but no validators: callers check the arguments, and can tell the model what is wrong. */
function declare(tools: ToolSpec[]): ToolSet {
  return Object.fromEntries(
    tools.map(({ name, description, input }) => {
      const { $schema, ...schema } = z.toJSONSchema(input, { io: 'input', target: 'draft-7' });
      return [name, { description, inputSchema: jsonSchema(JSON.parse(JSON.stringify(schema))) }];
    }),
  );
}
