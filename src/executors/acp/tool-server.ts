// The gateway's tools, served to an agent over MCP. The agent starts a bridge as it would any server, and the
// bridge leads out of the sandbox through a Unix socket.

import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { McpServerStdio } from '@agentclientprotocol/sdk';
import { Server } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { z } from 'zod';
import type { ToolResult, ToolSpec } from '../../contracts/tool.ts';
import { schemaOf } from '../../models/arguments.ts';

/** `signal` aborts if the agent gives up waiting. */
export type Serve = (tool: string, input: unknown, signal: AbortSignal) => Promise<ToolResult>;

export const SERVER_NAME = 'skillmoe';

const BRIDGE =
  'stream.pipeline(process.stdin, net.connect(process.argv[1]), process.stdout, () => process.exit())';

const objectSchema = z.looseObject({ type: z.literal('object').default('object') });

export async function serveTools(tools: ToolSpec[], serve: Serve, socket: string) {
  const listed = tools.map((tool) => ({
    name: tool.name,
    description: tool.description,
    inputSchema: objectSchema.parse(schemaOf(tool)),
  }));

  function mcpServer(): Server {
    const server = new Server({ name: SERVER_NAME, version: '1' }, { capabilities: { tools: {} } });

    server.setRequestHandler('tools/list', () => ({ tools: listed }));
    server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
      const { ok, text } = await serve(params.name, params.arguments ?? {}, mcpReq.signal);
      return { content: [{ type: 'text', text }], isError: !ok };
    });
    return server;
  }

  const open = new Set<Socket>();
  const listener = createServer((client) => {
    open.add(client);
    client.on('error', () => {}).on('close', () => open.delete(client));
    serveStdio(mcpServer, { transport: new StdioServerTransport(client, client) });
  });
  await once(listener.listen(socket), 'listening');

  const entry: McpServerStdio = {
    name: SERVER_NAME,
    command: process.execPath,
    args: ['-e', BRIDGE, socket],
    env: [],
  };

  return {
    /** As an agent is told of it. */
    entry,
    close(): void {
      listener.close();
      for (const client of open) client.destroy();
    },
  };
}
