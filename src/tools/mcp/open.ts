// Opens the MCP servers that an expert was granted, for one run. A server that fails costs only its own tools.

import type { McpConfig } from '../../contracts/config.ts';
import { messageOf } from '../../contracts/text.ts';
import type { Caller, Tool } from '../../contracts/tool.ts';
import type { Sandbox } from '../sandbox.ts';
import { toolName } from './names.ts';

export type Place = Pick<Caller, 'workspace' | 'pack' | 'signal'>;

type ConfigOf = (server: string) => Promise<McpConfig | undefined>;

interface Mcp {
  tools: Tool[];
  /** What was granted and is not there, for the model and the log. */
  problems: string[];
  close(): Promise<void>;
}

/** A grant is `SERVER` or `SERVER/TOOL`. Rejects only when the run's signal aborts. */
export async function openMcp(
  grants: string[],
  configOf: ConfigOf,
  sandbox: Sandbox,
  place: Place,
): Promise<Mcp> {
  const names = [...new Set(grants.map(serverOf))];
  const opened = await Promise.all(
    names.map((name) =>
      openServer(name, grants, configOf, sandbox, place).catch((error) => unavailable(name, error)),
    ),
  );

  async function close(): Promise<void> {
    place.signal.removeEventListener('abort', close);
    await Promise.all(opened.map((server) => server.close()));
  }

  if (place.signal.aborted) await close();
  place.signal.throwIfAborted();
  place.signal.addEventListener('abort', close);

  // A server may list a tool twice, and a provider refuses a request that does.
  const tools = new Map(opened.flatMap(({ tools }) => tools).map((tool) => [tool.name, tool]));
  return { tools: [...tools.values()], problems: opened.flatMap(({ problems }) => problems), close };
}

async function openServer(
  server: string,
  grants: string[],
  configOf: ConfigOf,
  sandbox: Sandbox,
  place: Place,
): Promise<Mcp> {
  const config = await configOf(server);
  if (!config) throw new Error(`config.yaml has no entry mcp.${server}.`);

  // The client library is large, and most runs have no use for it.
  const [{ connect }, { mcpTool }] = await Promise.all([import('./connection.ts'), import('./tool.ts')]);
  const connection = await connect(config, sandbox, place);

  const offered = connection.tools.map(({ name }) => `${server}/${name}`);
  const missing = grants.filter(
    (grant) => grant !== server && serverOf(grant) === server && !offered.includes(grant),
  );

  return {
    tools: connection.tools
      .filter(({ name }) => grants.includes(server) || grants.includes(`${server}/${name}`))
      .map((listed) =>
        mcpTool(toolName(server, listed.name, grants.map(serverOf)), server, listed, connection),
      ),
    problems: missing.map(
      (grant) => `The MCP server ${server} has no tool ${grant.slice(server.length + 1)}.`,
    ),
    close: connection.close,
  };
}

function unavailable(server: string, error: unknown): Mcp {
  const problem = `The MCP server ${server} is not available: ${messageOf(error)}`;
  return { tools: [], problems: [problem], close: async () => {} };
}

function serverOf(grant: string): string {
  return grant.replace(/\/.*/s, '');
}
