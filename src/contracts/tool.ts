import type { z } from 'zod';
import type { Language } from './text.ts';

/** How far a call can reach. An `outside` call whose outcome is unknown is never repeated unasked. */
export type Effect = 'read' | 'workspace' | 'outside';

export interface ToolResult {
  ok: boolean;
  text: string;
}

/** The run that a tool works for. */
export interface Caller {
  /** The same when a call is repeated after a crash, and unique otherwise. */
  callKey: string;
  scope: string;
  author: string;
  language: Language;
  workspace: string;
  /** The folder of the expert's own pack. */
  pack: string;
  signal: AbortSignal;
}

/** What a model is told about a tool. */
export interface ToolSpec<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
}

export interface Tool<Input = unknown> extends ToolSpec<Input> {
  effect: Effect;
  /** A thrown error reaches the model as a failed result, so its message should say how to do better. */
  run(input: Input, caller: Caller): Promise<string>;
}

/** Infers the type of `run`'s input from the schema. */
export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
  return tool;
}
