// Turns a model's request into a call whose reach is known before it is made.

import { z } from 'zod';
import type { Step } from '../contracts/executor.ts';
import { messageOf } from '../contracts/text.ts';
import {
  type Action,
  type Caller,
  Denied,
  type Effect,
  type Need,
  type Tool,
  type ToolResult,
} from '../contracts/tool.ts';
import { Refusal, WORDS } from '../outbox/wording.ts';
import { StoreDown } from '../store/down.ts';

export interface Done extends ToolResult {
  /** The host would not do it. */
  refused?: boolean;
  /** What an admin could grant, so that it would. */
  need?: Need;
  readBack?: ToolResult;
}

export interface Call {
  step: Step;
  effect: Effect;
  /** There for a call that needs approval. */
  action?: Action;
  /** Whatever goes wrong, but for the store, is a result that a model can act on. */
  make(): Promise<Done>;
}

export async function prepareCall(tools: Tool[], step: Step, caller: Caller): Promise<Call> {
  const fails = (done: Done): Call => ({ step, effect: 'read', make: async () => done });

  const tool = tools.find(({ name }) => name === step.tool);
  if (!tool) return fails({ ok: false, text: WORDS[caller.language].failure.toolNotGranted(step.tool) });

  const { data: input, error } = tool.input.safeParse(step.input);
  if (error) return fails(wrongArguments(error));

  try {
    const effect = (await tool.effectOf?.(input, caller)) ?? tool.effect;
    if (effect !== 'outside')
      return { step, effect, make: () => attempt(() => tool.run(input, caller), caller) };

    const action = (await tool.action?.(input, caller)) ?? {
      line: tool.name,
      detail: JSON.stringify(input, null, 2),
    };
    const make = () => actOutside(tool, input, caller);
    return tool.isAllowed?.(input) ? { step, effect, make } : { step, effect, action, make };
  } catch (error) {
    return fails(failure(error, caller));
  }
}

/** Makes a call with no ledger and no risk gate. */
export async function callTool(tools: Tool[], step: Step, caller: Caller): Promise<ToolResult> {
  const { ok, text } = await (await prepareCall(tools, step, caller)).make();
  return { ok, text };
}

export function wrongArguments(error: z.ZodError): ToolResult {
  return { ok: false, text: `The arguments are wrong:\n${z.prettifyError(error)}` };
}

async function actOutside(tool: Tool, input: unknown, caller: Caller): Promise<Done> {
  // An act that was begun is not offered again with more permissions.
  const { ok, text } = await attempt(() => tool.run(input, caller), caller);
  if (!ok) return { ok, text };

  const readBack = await attempt(async () => (await tool.readBack?.(input, caller)) ?? '', caller);
  if (!readBack.text) return { ok, text };
  return {
    ok,
    text: `${text}\n\n${readBack.ok ? 'Read back' : 'Reading it back failed'}: ${readBack.text}`,
    readBack,
  };
}

async function attempt(work: () => Promise<string>, caller: Caller): Promise<Done> {
  try {
    return { ok: true, text: await work() };
  } catch (error) {
    return failure(error, caller);
  }
}

function failure(error: unknown, { signal, workspace, language }: Caller): Done {
  signal.throwIfAborted();
  if (error instanceof StoreDown) throw error;

  const said = error instanceof Refusal ? error.phrase(WORDS[language]) : messageOf(error);
  const text = said.replaceAll(`${workspace}/`, '');
  return error instanceof Denied ? { ok: false, text, refused: true, need: error.need } : { ok: false, text };
}
