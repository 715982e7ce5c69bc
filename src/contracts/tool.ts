import type { z } from 'zod';
import type { Address } from './adapter.ts';
import type { Language } from './text.ts';

/** How far a call can reach. An `outside` call whose outcome is unknown is never repeated unasked. */
export type Effect = 'read' | 'workspace' | 'outside';

export interface ToolResult {
  ok: boolean;
  text: string;
}

/** A permission that a call needed and its expert lacks: one more entry for that list, or the shell. */
export type Need =
  { permission: 'tools' | 'read' | 'write' | 'network' | 'mcp'; value: string } | { permission: 'shell' };

/** Thrown by a tool, before it has done anything, where an admin could grant what is missing. */
export class Denied extends Error {
  constructor(
    readonly need: Need,
    message: string,
  ) {
    super(message);
  }
}

/** An outside call, as the person who approves it reads it. */
export interface Action {
  /** Names the act and its target exactly. Standing approvals match on it. */
  line: string;
  /** What the line means, in the person's language, where it is not a command that speaks for itself. */
  gist?: string;
  /** What the expert says that it is for, which proves nothing. */
  purpose?: string;
  /** The rest of its arguments, such as the text of a file. */
  detail?: string;
}

/** One call, as the ledger has it. Review holds a report against these. */
export interface Entry {
  tool: string;
  effect: Effect;
  input: unknown;
  /** Undefined where the call was cut off, and its outcome is unknown. */
  result?: ToolResult;
  /** The host would not make the call, since a permission or an approval was missing. */
  refused: boolean;
  /** What the host saw when it looked at the effect of an outside call that had succeeded. */
  readBack?: ToolResult;
  /** An external agent says that it made the call, which proves nothing. */
  selfReported: boolean;
  /** It was made for an earlier request of the same task. */
  earlier: boolean;
}

/** The run that a tool works for. */
export interface Caller {
  /** The same when a call is repeated after a crash, and unique otherwise. */
  callKey: string;
  scope: string;
  author: string;
  address?: Address;
  language: Language;
  workspace: string;
  /** The folder of the expert's own pack. */
  pack: string;
  /** There where the workspace is a clone. `github` is `OWNER/NAME`, and `branch` is the task's own. */
  repo?: { name: string; base: string; branch: string; github?: string };
  signal: AbortSignal;
}

/** What a model is told about a tool. */
export interface ToolSpec<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** Shown in place of the schema of `input`, for a tool whose schema was written elsewhere. */
  schema?: z.core.JSONSchema.JSONSchema;
}

export interface Tool<Input = unknown> extends ToolSpec<Input> {
  effect: Effect;
  /** For a tool that reaches further with some arguments than with others. It may throw, as `run` would. */
  effectOf?(input: Input, caller: Caller): Promise<Effect>;
  /** An outside call that needs nobody's approval. */
  isAllowed?(input: Input): boolean;
  /** Without this, an approver is shown the tool's name and its arguments as JSON. */
  action?(input: Input, caller: Caller): Action | Promise<Action>;
  /** A thrown error reaches the model as a failed result, so its message should say how to do better. */
  run(input: Input, caller: Caller): Promise<string>;
  /** Looks at what an outside call did. It throws if the effect is not there, and gives nothing if it cannot look. */
  readBack?(input: Input, caller: Caller): Promise<string | undefined>;
}

/** Infers the type of `run`'s input from the schema. */
export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
  return tool;
}
