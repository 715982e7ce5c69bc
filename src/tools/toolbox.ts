// Which tools an expert's permissions give it.

import { z } from 'zod';
import { secretsFor } from '../config/secrets.ts';
import type { Config } from '../contracts/config.ts';
import type { Card, Permissions } from '../contracts/expert.ts';
import { GITHUB_TOOLS } from '../contracts/github.ts';
import { Denied, type Need, type Tool } from '../contracts/tool.ts';
import { fileTools } from './files.ts';
import { type FolderGrants, Folders } from './folders.ts';
import { hostTools } from './host.ts';
import { hostCommandTools } from './host-commands.ts';
import { openMcp, type Place } from './mcp/open.ts';
import { packServer } from './mcp/pack-servers.ts';
import type { Sandbox } from './sandbox.ts';
import { shellTools } from './shell.ts';
import { queryTableTool } from './table/tool.ts';
import { fetchTool } from './web/fetch.ts';
import { webSearchTool } from './web/search.ts';

/** The tools of one run. */
export interface Kit {
  offered: Tool[];
  /** The model is not told of these. A call to one is denied, in a way that an admin can mend. */
  withheld: Tool[];
  /** What was granted, and could not be had. */
  problems: string[];
  close(): Promise<void>;
}

/** A pack may name these, though only a task on a repository, or a configured platform, has them. */
const SOMETIMES_THERE = ['git_push', 'git_fetch', ...GITHUB_TOOLS];

const NO_FOLDERS: FolderGrants = { read: [], write: [], adviceOnly: true };

export class Toolbox {
  constructor(
    private readonly config: Pick<Config, 'secrets' | 'search' | 'mcp'>,
    private readonly sandbox: Sandbox,
    private readonly home: string,
    private readonly wired: Tool[] = [],
  ) {}

  /** Those that `permissions.tools` may name. */
  get names(): string[] {
    return [...new Set([...this.byName(NO_FOLDERS).map(({ name }) => name), ...SOMETIMES_THERE])];
  }

  /** All but the tools of MCP servers, which have to be started. */
  granted(permissions: Permissions): Tool[] {
    const env = secretsFor(permissions, this.config.secrets);

    return usable(permissions, [
      ...fileTools(permissions, this.home),
      ...(permissions.network.length > 0 ? [fetchTool(permissions.network)] : []),
      ...this.byName(permissions).filter(({ name }) => permissions.tools.includes(name)),
      ...(permissions.shell ? shellTools(this.sandbox, permissions, env) : []),
      ...hostCommandTools(permissions.hostCommands, env),
    ]);
  }

  async open({ permissions, servers }: Card, place: Place): Promise<Kit> {
    const { mcp, secrets } = this.config;
    const configOf = async (name: string) => {
      if (Object.hasOwn(mcp, name)) return mcp[name];

      const own = Object.hasOwn(servers, name) ? servers[name] : undefined;
      return own && packServer(own, permissions, place.pack, secretsFor(permissions, secrets));
    };

    const { tools, problems, close } = await openMcp(permissions.mcp, configOf, this.sandbox, place);
    const offered = [...this.granted(permissions), ...usable(permissions, tools.map(warnedOfRestart))];

    const withheld = [
      fetchTool([]),
      denied('shell', { permission: 'shell' }),
      ...this.byName(permissions).map(({ name }) => denied(name, { permission: 'tools', value: name })),
    ];
    return { offered, withheld, problems, close };
  }

  private byName(grants: FolderGrants): Tool[] {
    const folders = new Folders(grants, this.home);
    return [...hostTools, webSearchTool(this.config.search), queryTableTool(folders), ...this.wired];
  }
}

function usable({ adviceOnly }: Permissions, tools: Tool[]): Tool[] {
  return tools.filter(({ effect }) => !adviceOnly || effect !== 'outside');
}

/** A run that waits holds no process. */
function warnedOfRestart(tool: Tool): Tool {
  const warning = 'Its server starts afresh after an approval, so make calls that share state in one reply.';
  return tool.effect === 'outside' ? { ...tool, description: `${tool.description} ${warning}` } : tool;
}

function denied(name: string, need: Need): Tool {
  return {
    name,
    description: '',
    effect: 'read',
    input: z.unknown(),
    run: () => Promise.reject(new Denied(need, `The tool ${name} has not been granted to this expert.`)),
  };
}
