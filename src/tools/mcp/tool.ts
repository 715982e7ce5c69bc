// A server's tool, as one of ours.

import type { Tool as Listed } from '@modelcontextprotocol/client';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/client/validators/ajv';
import { z } from 'zod';
import { clip, messageOf } from '../../contracts/text.ts';
import { defineTool, type Tool } from '../../contracts/tool.ts';
import { type Connection, Unanswered } from './connection.ts';
import { resultOf } from './result.ts';

const LONGEST_DESCRIPTION = 4000;
const UNKNOWN_OUTCOME = ' It may have taken effect all the same: look before you try again.';

const anyObject = z.record(z.string(), z.unknown());

export function mcpTool(name: string, server: string, listed: Listed, connection: Connection): Tool {
  const effect = listed.annotations?.readOnlyHint === true ? 'read' : 'outside';
  const line = `${server}/${listed.name}`;

  return defineTool({
    name,
    description: clip(listed.description || listed.title || line, LONGEST_DESCRIPTION),
    effect,
    schema: anyObject.parse(listed.inputSchema),
    input: anyObject.superRefine((input, context) => {
      const message = faultIn(input, listed.inputSchema);
      if (message) context.addIssue({ code: 'custom', message });
    }),
    action: (input) => ({ line, detail: JSON.stringify(input, null, 2) }),

    async run(input, { workspace, signal }) {
      const answer = await connection.call(listed, input, signal).catch((error) => {
        const warning = effect === 'outside' && error instanceof Unanswered ? UNKNOWN_OUTCOME : '';
        throw new Error(`The call to the MCP server ${server} failed: ${messageOf(error)}${warning}`);
      });

      const { ok, text } = await resultOf(answer, name, workspace);
      if (!ok) throw new Error(text);
      return text;
    },
  });
}

/** Checked here, so that nobody is asked to approve a call that the server would refuse. */
function faultIn(input: unknown, schema: Listed['inputSchema']): string | undefined {
  try {
    const { errorMessage } = new AjvJsonSchemaValidator().getValidator(anyObject.parse(schema))(input);
    if (!errorMessage) return undefined;

    const faults = errorMessage.replace(/(^|, )data\//g, '$1').replace(/(^|, )data /g, '$1the arguments ');
    return `${faults}. The tool takes: ${Object.keys(schema.properties ?? {}).join(', ') || 'nothing'}.`;
  } catch {
    // A schema that cannot be compiled is left to its server to enforce.
    return undefined;
  }
}
