// One call to one model. This file alone loads the AI SDK, and is itself loaded on the first call.
// It reads the provider's own stream: `streamText` would pass each chunk through a dozen more, and keep them all.

import type { AssistantContent, LanguageModel, ModelMessage, ToolCallPart } from 'ai';
import { convertToLanguageModelPrompt } from 'ai/internal';
import type { ModelConfig } from '../contracts/config.ts';
import { tryJson } from '../contracts/text.ts';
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

type Model = Extract<LanguageModel, { specificationVersion: 'v3' }>;
type Stream = Awaited<ReturnType<Model['doStream']>>['stream'];

const ANTHROPIC_URL = 'https://api.anthropic.com/v1';
const ANTHROPIC_OUTPUT_TOKENS = 16_000;
const CUT = 'the reply broke off';

/** Making one builds its schemas anew. */
const connected = new WeakMap<ModelConfig, Model>();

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
    const model = connected.get(config) ?? (await connect(config));
    connected.set(config, model);

    const { stream } = await model.doStream({
      prompt: await convertToLanguageModelPrompt({
        prompt: { system, messages },
        supportedUrls: await model.supportedUrls,
        download: undefined,
      }),
      ...(tools.length > 0 && { tools: tools.map(declare), toolChoice: { type: 'auto' } }),
      maxOutputTokens: config.provider === 'anthropic' ? ANTHROPIC_OUTPUT_TOKENS : undefined,
      providerOptions: effort && {
        compatible: { reasoningEffort: effort },
        anthropic: { effort: effort === 'minimal' ? 'low' : effort },
      },
      abortSignal,
    });
    return await read(stream, () => timer.refresh(), onText);
  } catch (error) {
    abortSignal.throwIfAborted();
    throw wasCut(error) ? new Fault('cut', CUT) : error;
  } finally {
    clearTimeout(timer);
    // A server that sent an error in its stream may still be holding the connection open.
    silence.abort();
  }
}

async function read(stream: Stream, onPart: () => void, onText: Listener['onText']): Promise<Reply> {
  const thoughts = new Map<string, Reply['reasoning'][number]>();
  const calls: ToolCallPart[] = [];
  let text = '';
  let reasoned = false;

  for await (const part of stream) {
    onPart();

    switch (part.type) {
      case 'error':
        throw part.error;

      case 'text-delta':
        text += part.delta;
        if (part.delta) onText?.(text, reasoned);
        break;

      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end': {
        const soFar = thoughts.get(part.id);
        reasoned ||= 'delta' in part;
        thoughts.set(part.id, {
          type: 'reasoning',
          text: (soFar?.text ?? '') + ('delta' in part ? part.delta : ''),
          providerOptions: part.providerMetadata ?? soFar?.providerOptions,
        });
        break;
      }

      case 'tool-call': {
        const { toolCallId, toolName, input, providerMetadata } = part;
        // The SDK files Gemini's thought signature under the provider's name, and looks for it under Google's.
        const providerOptions = providerMetadata?.compatible
          ? { google: providerMetadata.compatible }
          : providerMetadata;
        calls.push({
          type: 'tool-call',
          toolCallId,
          toolName,
          input: tryJson(input) ?? input,
          providerOptions,
        });
        break;
      }

      case 'finish': {
        const { finishReason, usage } = part;
        if (!finishReason.raw || finishReason.unified === 'error') throw new Fault('cut', CUT);
        if (finishReason.unified === 'content-filter')
          throw new Fault('refused', 'its content filter stopped the reply');

        return {
          text,
          reasoning: [...thoughts.values()],
          calls,
          cutByLength: finishReason.unified === 'length',
          inputTokens: usage.inputTokens.total ?? 0,
          outputTokens: usage.outputTokens.total ?? 0,
        };
      }
    }
  }
  throw new Fault('cut', CUT);
}

function wasCut(error: unknown): boolean {
  return error instanceof Error && /without a finish reason/.test(error.message);
}

/** The address and the key are always given, or a provider would read its own variables for them. */
async function connect({ provider, baseUrl, apiKey, model }: ModelConfig): Promise<Model> {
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
function declare(tool: ToolSpec) {
  const { name, description } = tool;
  return {
    type: 'function',
    name,
    description,
    inputSchema: JSON.parse(JSON.stringify(schemaOf(tool))),
  } as const;
}
