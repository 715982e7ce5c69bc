// Two shells. One can change nothing but the workspace, and never asks. The other has the expert's writable
// folders and secrets, and passes the risk gate.

import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { z } from 'zod';
import type { Permissions } from '../contracts/expert.ts';
import { messageOf } from '../contracts/text.ts';
import { type Caller, Denied, defineTool, type Tool } from '../contracts/tool.ts';
import { confine } from './confine.ts';
import { isLong, outputOf, runFor } from './output.ts';
import type { Exit } from './program.ts';
import { purpose } from './purpose.ts';
import type { Launch, Sandbox } from './sandbox.ts';

const input = z.strictObject({
  command: z.string().min(1),
  seconds: z.number().int().min(1).max(1800).default(120).describe('The time limit'),
});

export function shellTools(sandbox: Sandbox, permissions: Permissions, env: Record<string, string>): Tool[] {
  const { read, write, network, secrets } = permissions;
  const walls = { read: [...read, ...write], write: [], network, readOnlyNetwork: true, watchNetwork: true };

  const inside = defineTool({
    name: 'shell',
    description:
      'Run a command with sh in the workspace. It can read the folders and hosts that you were granted, and ' +
      'change only the workspace. Whatever it leaves running is ended. Your own files are in $SKILL_DIR.',
    effect: 'workspace',
    input,
    action: ({ command }) => ({ line: `sh, in the workspace: ${command}` }),
    async run(call, caller) {
      const exit = await sh(sandbox.launcher(walls), call, {}, caller);
      const [host] = exit.deniedHosts;

      return answer(exit, caller).catch((error) => {
        throw host ? new Denied({ permission: 'network', value: host }, messageOf(error)) : error;
      });
    },
  });

  const means = [
    write.length > 0 && `write in ${write.join(', ')}`,
    secrets.length > 0 && `use the variables ${secrets.join(', ')}`,
    network.length > 0 && 'send data to your hosts',
  ].filter(Boolean);

  const outside = defineTool({
    name: 'shell_outside',
    description: `As shell, but it can also ${means.join(', and ')}. The gateway gets approval for the exact command first, so use it only for that.`,
    effect: 'outside',
    input: input.extend({ purpose }),
    action: ({ command, purpose }) => ({ line: `sh: ${command}`, ...(purpose && { purpose }) }),
    run: async (call, caller) => answer(await sh(sandbox.launcher(permissions), call, env, caller), caller),
  });

  return means.length > 0 ? [inside, outside] : [inside];
}

function sh(
  launch: Launch,
  { command, seconds }: z.infer<typeof input>,
  env: Record<string, string>,
  { workspace, pack, signal }: Caller,
): Promise<Exit> {
  const argv = ['/bin/sh', '-c', `exec 2>&1; ${command}`];
  return runFor(seconds, launch, { argv, workspace, pack, signal, env: { ...env, SKILL_DIR: pack } });
}

async function answer(exit: Exit, caller: Caller): Promise<string> {
  const whole =
    isLong(exit) && !exit.overflowed ? await keep(exit.stdout, caller).catch(() => undefined) : undefined;
  return outputOf(exit, [0], whole);
}

/** So that the rest can be read without running the command again. */
async function keep(output: string, { workspace, callKey }: Caller): Promise<string> {
  const path = `.output/shell-${callKey.replace(/\W+/g, '-')}.txt`;
  const file = await confine(workspace, path);

  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, output, { flag: 'wx' });
  return path;
}
