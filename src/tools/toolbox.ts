import { z } from 'zod';
import type { Step } from '../contracts/executor.ts';
import { NO_PERMISSIONS, type Permissions, reachesOutside } from '../contracts/expert.ts';
import { messageOf } from '../contracts/text.ts';
import type { Caller, Tool, ToolResult } from '../contracts/tool.ts';
import { WORDS } from '../outbox/wording.ts';
import type { Db } from '../store/schema.ts';
import { fileTools } from './files.ts';
import { hostTools } from './host.ts';
import { knowledgeTools } from './knowledge.ts';
import type { Sandbox } from './sandbox.ts';
import { shellTool } from './shell.ts';

/** Every expert has these: they reach only its workspace and its own pack. */
const STANDARD: Tool[] = fileTools(NO_PERMISSIONS, '/');

export class Toolbox {
  private readonly byGrant: Tool[];

  constructor(
    db: Db,
    timeZone: string | undefined,
    private readonly sandbox: Sandbox,
  ) {
    this.byGrant = [...knowledgeTools(db, timeZone), ...hostTools];
  }

  get names(): string[] {
    return [...STANDARD, ...this.byGrant].map(({ name }) => name);
  }

  granted(permissions: Permissions): Tool[] {
    const tools = [...STANDARD, ...this.byGrant.filter(({ name }) => permissions.tools.includes(name))];
    if (!permissions.shell) return tools;

    return [
      ...tools,
      shellTool(this.sandbox.launcher(permissions), reachesOutside(permissions) ? 'outside' : 'workspace'),
    ];
  }
}

/** Makes an unchecked call to one of these tools. Whatever goes wrong is a result that a model can act on. */
export async function callTool(tools: Tool[], step: Step, caller: Caller): Promise<ToolResult> {
  const tool = tools.find(({ name }) => name === step.tool);
  if (!tool) return { ok: false, text: WORDS[caller.language].failure.toolNotGranted(step.tool) };

  const parsed = tool.input.safeParse(step.input);
  if (!parsed.success) return wrongArguments(parsed.error);

  try {
    return { ok: true, text: await tool.run(parsed.data, caller) };
  } catch (error) {
    caller.signal.throwIfAborted();
    return { ok: false, text: messageOf(error).replaceAll(`${caller.workspace}/`, '') };
  }
}

export function wrongArguments(error: z.ZodError): ToolResult {
  return { ok: false, text: `The arguments are wrong:\n${z.prettifyError(error)}` };
}
