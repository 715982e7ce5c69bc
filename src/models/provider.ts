// One call to one model. This file alone loads the AI SDK, and is itself loaded on the first call.

import {
  type AssistantContent,
  jsonSchema,
  type LanguageModel,
  type ModelMessage,
  streamText,
  type ToolCallPart,
  type ToolSet,
} from 'ai';
import type { ModelConfig } from '../contracts/config.ts';
import type { Effort } from '../contracts/tier.ts';
import type { ToolSpec } from '../contracts/tool.ts';
import { schemaOf } from './arguments.ts';
import { Fault } from './faults.ts';

export interface Prompt {
  system: string;
  messages: ModelMessage[];
  tools?: ToolSpec[];
  effort?: Effort;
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

/** A stream that reached its end, as the model wrote it. */
export interface Reply {
  text: string;
  reasoning: Extract<AssistantContent[number], { type: 'reasoning' }>[];
  /** Arguments that are not valid JSON stay a string. */
  calls: ToolCallPart[];
  cutByLength: boolean;
  inputTokens: number;
  outputTokens: number;
}

interface Listener {
  silenceMs: number;
  signal: AbortSignal;
  /** Told the text so far, and whether reasoning has come in a field of its own. */
  onText?(text: string, reasoned: boolean): void;
}

const ANTHROPIC_URL = 'https://api.anthropic.com/v1';
const ANTHROPIC_OUTPUT_TOKENS = 16_000;
const CUT = 'the reply broke off';

// The SDK would otherwise print its warnings to standard output, where commands print their data.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** Streams the reply, so that a long one is told from a dead connection by its silences. */
export async function complete(
  config: ModelConfig,
  { system, messages, tools = [], effort }: Prompt,
  { silenceMs, signal, onText }: Listener,
): Promise<Reply> {
  const silence = new AbortController();
  const timer = setTimeout(
    () => silence.abort(new Fault('silent', `silent for ${silenceMs / 1000} s`)),
    silenceMs,
  );
  const abortSignal = AbortSignal.any([signal, silence.signal]);

  try {
    const result = streamText({
      model: await connect(config),
      system,
      messages,
      tools: declare(tools),
      maxOutputTokens: config.provider === 'anthropic' ? ANTHROPIC_OUTPUT_TOKENS : undefined,
      providerOptions: effort && {
        compatible: { reasoningEffort: effort },
        anthropic: { effort: effort === 'minimal' ? 'low' : effort },
      },
      maxRetries: 0,
      abortSignal,
      onError: () => {},
    });

    let text = '';
    let reasoned = false;

    for await (const part of result.fullStream) {
      timer.refresh();
      if (part.type === 'error') throw wasCut(part.error) ? new Fault('cut', CUT) : part.error;
      if (part.type === 'reasoning-delta') reasoned = true;
      if (part.type !== 'text-delta') continue;

      text += part.text;
      onText?.(text, reasoned);
    }
    abortSignal.throwIfAborted();

    const step = (await result.steps).at(-1);
    if (!step?.rawFinishReason || step.finishReason === 'error') throw new Fault('cut', CUT);
    if (step.finishReason === 'content-filter')
      throw new Fault('refused', 'its content filter stopped the reply');

    return {
      text,
      reasoning: step.content
        .filter((part) => part.type === 'reasoning')
        .map((part) => ({
          type: 'reasoning',
          text: part.text,
          providerOptions: part.providerMetadata,
        })),
      calls: step.toolCalls.map(({ toolCallId, toolName, input, providerMetadata }) => ({
        type: 'tool-call',
        toolCallId,
        toolName,
        input,
        // The SDK files Gemini's thought signature under the provider's name, and looks for it under Google's.
        providerOptions: providerMetadata?.compatible
          ? { google: providerMetadata.compatible }
          : providerMetadata,
      })),
      cutByLength: step.finishReason === 'length',
      inputTokens: step.usage.inputTokens ?? 0,
      outputTokens: step.usage.outputTokens ?? 0,
    };
  } finally {
    clearTimeout(timer);
    // A server that sent an error in its stream may still be holding the connection open.
    silence.abort();
  }
}

function wasCut(error: unknown): boolean {
  return error instanceof Error && /without a finish reason|No output generated/.test(error.message);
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
    tools.map((tool) => [
      tool.name,
      { description: tool.description, inputSchema: jsonSchema(JSON.parse(JSON.stringify(schemaOf(tool)))) },
    ]),
  );
}
