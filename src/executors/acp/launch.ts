// Starts an agent within the walls of the `shell` tool, with three things more: its home, its installation, and a
// way to its model. It is never trusted to run without them, since some agents act without asking.

import { join } from 'node:path';
import type { Site } from '../../contracts/executor.ts';
import { findProgram, type Started } from '../../tools/program.ts';
import type { Sandbox } from '../../tools/sandbox.ts';
import { type Agent, commandsOf, programsOf } from './agent.ts';
import { furnishHome } from './home.ts';
import type { Terms } from './presets.ts';
import { openRelay } from './relay.ts';

/** `sockets` is a folder that the agent can see, and that lasts as long as it does. */
export async function launch(
  agent: Agent,
  site: Site,
  sandbox: Sandbox,
  { sockets, toolServer }: { sockets: string } & Pick<Terms, 'toolServer'>,
): Promise<Started> {
  const { card, pack, workspace, tier, signal } = site;
  const { read, write, network } = card.permissions;

  const api = agent.baseUrl ?? (agent.apiKey && agent.api);
  const door = api && sandbox.confines ? join(sockets, 'model') : undefined;
  const relay = api ? await openRelay(api, agent.apiKey, door) : undefined;

  try {
    const terms: Terms = {
      baseUrl: relay?.baseUrl,
      apiKey: (relay ?? agent).apiKey,
      model: agent.model?.[tier.group],
      effort: tier.effort,
      ownShell: commandsOf(card) === 'free',
      confined: sandbox.confines,
      toolServer,
    };
    const { env, files } = agent.setUp?.(terms) ?? {};
    const home = await furnishHome(join(site.home, agent.id), agent, files);

    // A pack's word opens no path on the server, only what an admin has put on the PATH.
    const programs = programsOf(agent).filter((name) => !agent.fromPack || !name.includes('/'));
    const start = sandbox.starter({
      read: [...read, ...write, ...agent.read],
      write: [],
      network: [...network, ...agent.network, ...(relay ? [] : (agent.hosts ?? []))],
      readOnlyNetwork: true,
      own: [home, sockets],
      programs: programs.flatMap((name) => findProgram(name) ?? []),
      door,
    });

    const [program, ...args] = agent.command;
    const started = await start({
      argv: [findProgram(program) ?? program, ...args.map((argument) => filledIn(argument, terms))],
      env: { ...variablesOf(env ?? {}, agent.env, terms), HOME: home, SKILL_DIR: pack },
      pack,
      workspace,
      signal,
    });
    return { ...started, ended: started.ended.finally(relay?.close) };
  } catch (error) {
    relay?.close();
    throw error;
  }
}

function variablesOf(
  preset: Record<string, string | undefined>,
  configured: Record<string, string>,
  terms: Terms,
): Record<string, string> {
  return Object.fromEntries([
    ...Object.entries(preset).flatMap(([name, value]) => (value ? [[name, value]] : [])),
    ...Object.entries(configured).map(([name, value]) => [
      name,
      filledIn(value, terms).replaceAll('{apiKey}', () => terms.apiKey ?? ''),
    ]),
  ]);
}

/** Never with the key, which may be the real one, since anyone on the server can read a command line. */
function filledIn(template: string, { baseUrl = '', model = '', effort }: Terms): string {
  return template
    .replaceAll('{baseUrl}', () => baseUrl)
    .replaceAll('{model}', () => model)
    .replaceAll('{effort}', effort);
}
