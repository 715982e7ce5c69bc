// Which agent an expert's `acp` means, and whether it can work for that expert on this gateway.

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { expandPath } from '../../config/home.ts';
import { type AgentConfig, ANY_AGENT, presetOf } from '../../contracts/agents.ts';
import type { Config } from '../../contracts/config.ts';
import type { Card } from '../../contracts/expert.ts';
import type { Phrase } from '../../outbox/wording.ts';
import { findProgram } from '../../tools/program.ts';
import type { Sandbox } from '../../tools/sandbox.ts';
import { PRESETS, type Preset } from './presets.ts';

export interface Agent extends Preset, Omit<AgentConfig, 'command'> {
  /** Names its home, and its part of a transcript. */
  id: string;
  /** Its command line is a pack's, and not the configuration's. */
  fromPack: boolean;
}

/** What becomes of a command that the agent wants to run. */
type Commands = 'free' | 'approved' | 'none';

/** Undefined for a name that the configuration does not have. */
export function agentOf(choice: string | Preset['command'], configured: Config['agents']): Agent | undefined {
  if (typeof choice !== 'string') {
    // No name in the configuration has a dot, so it can never be given the home of an agent with a login.
    const id = `own.${createHash('sha256').update(choice.join('\0')).digest('hex').slice(0, 12)}`;
    return {
      id,
      title: basename(choice[0]),
      command: choice,
      fromPack: true,
      env: {},
      network: [],
      read: [],
    };
  }

  const found = Object.entries(configured).find(([name]) => choice === ANY_AGENT || name === choice);
  if (!found) return undefined;

  const [id, settings] = found;
  const name = presetOf(id, settings);
  const preset = name && PRESETS[name];
  const command = settings.command ?? preset?.command;
  return command && { title: id, ...preset, ...settings, id, command, fromPack: false };
}

export function commandsOf({ permissions, risk }: Card): Commands {
  if (!permissions.shell) return 'none';
  return risk === 'high' ? 'approved' : 'free';
}

export function obstacleTo(agent: Agent, card: Card, sandbox: Sandbox): Phrase | undefined {
  const { id, title, login, api, apiKey, baseUrl, model } = agent;

  const missing = programsOf(agent).find((program) => !findProgram(program));
  if (missing) return (w) => w.agent.notInstalled(missing, agent.packages);

  if (login && !existsSync(expandPath(login))) return (w) => w.agent.noLogin(id);
  if (api === 'any' && (apiKey || baseUrl) && !(baseUrl && model)) return (w) => w.agent.noModel(id);

  if (agent.neverAsks && commandsOf(card) !== 'free') return (w) => w.agent.neverAsks(title);
  if (card.permissions.adviceOnly && !sandbox.confines) return (w) => w.agent.notReadOnly(title);
  return sandbox.obstacle();
}

/** Those that must be installed on the server. A pack brings its own files with it. */
export function programsOf({ command: [program], companions = [] }: Agent): string[] {
  return [program, ...companions].filter((name) => !name.startsWith('./'));
}
