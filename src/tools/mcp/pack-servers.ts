// The MCP servers that a pack defines. Unlike an admin's, they reach only what their expert was granted.

import { lookup } from 'node:dns/promises';
import { type McpConfig, mcpServer } from '../../contracts/config.ts';
import type { Card, PackServer } from '../../contracts/expert.ts';
import { addressesFor } from '../web/guard.ts';

const VARIABLE = /\$\{(\w+)(?::-([^}]*))?\}/g;
const PACK_FOLDER = /^(CLAUDE_PLUGIN_ROOT|SKILL_DIR)$/;

/** Throws for an address that is not the expert's to reach. */
export async function packServer(
  server: PackServer,
  { read, network }: Card['permissions'],
  pack: string,
  secrets: Record<string, string>,
): Promise<McpConfig> {
  const fill = (text: string) =>
    text.replace(VARIABLE, (_, name, otherwise = '') =>
      PACK_FOLDER.test(name) ? pack : (secrets[name] ?? otherwise),
    );
  const fillAll = (values: Record<string, string>) =>
    Object.fromEntries(
      Object.entries(values)
        .map(([key, value]) => [key, fill(value)])
        .filter(([, value]) => value),
    );

  if ('command' in server)
    return mcpServer.parse({ command: server.command.map(fill), env: fillAll(server.env), read, network });

  const url = fill(server.url);
  const addresses = async (name: string) => (await lookup(name, { all: true })).map(({ address }) => address);
  await addressesFor([...network, '*'], new URL(url), { lookup: addresses, redirected: true });
  return mcpServer.parse({ url, headers: fillAll(server.headers) });
}
