// Answers an agent's request to use one of its own tools, from the expert's permissions. The sandbox enforces the
// same limits on an agent that does not ask; a refusal here tells one that does what to do instead.

import { resolve } from 'node:path';
import type { ToolCallUpdate } from '@agentclientprotocol/sdk';
import { expandPath } from '../../config/home.ts';
import type { Site } from '../../contracts/executor.ts';
import { isWithin, realPlace } from '../../tools/confine.ts';
import { isGranted } from '../../tools/reach.ts';
import { commandsOf } from './agent.ts';
import { changesFiles, commandOf, isGatewayCall, pathsOf, urlOf } from './own-calls.ts';

/** `why` is for the agent. */
type Ruling = { is: 'allowed' } | { is: 'refused'; why: string } | { is: 'for approval'; command: string };

const ALLOWED: Ruling = { is: 'allowed' };
const refused = (why: string): Ruling => ({ is: 'refused', why });

export async function rulingOn(call: ToolCallUpdate, { card, workspace, pack, home }: Site): Promise<Ruling> {
  const { read, write, network } = card.permissions;
  if (isGatewayCall(call)) return ALLOWED;

  if (call.kind === 'execute') {
    const commands = commandsOf(card);
    if (commands === 'free') return ALLOWED;
    if (commands === 'none') return refused('this expert may not run commands.');

    const command = commandOf(call);
    return command
      ? { is: 'for approval', command }
      : refused("use the gateway's `shell` tool for commands.");
  }

  if (call.kind === 'fetch') {
    const url = URL.parse(urlOf(call) ?? '');
    const port = Number(url?.port || (url?.protocol === 'http:' ? 80 : 443));
    return url && isGranted(network, url.hostname, port) ? ALLOWED : refused('that host was not granted.');
  }

  const paths = pathsOf(call, workspace).map((path) => resolve(workspace, path));
  if (changesFiles(call)) {
    return (await areWithin([workspace, home], paths))
      ? ALLOWED
      : refused("your own tools may change only the workspace. For a granted folder, use the gateway's.");
  }

  const readable = [workspace, home, pack, ...[...read, ...write].map(expandPath)];
  return (await areWithin(readable, paths)) ? ALLOWED : refused('that folder was not granted.');
}

/** Judged by where each really is. */
async function areWithin(folders: string[], paths: string[]): Promise<boolean> {
  const roots = await Promise.all(folders.map(realPlace));
  const places = await Promise.all(paths.map(realPlace));

  return places.every((place) => place && roots.some((root) => root && isWithin(root, place)));
}
