// The commands that the host runs for an expert: outside the sandbox, without a shell, and only as listed.

import { homedir } from 'node:os';
import { z } from 'zod';
import type { HostCommand } from '../contracts/expert.ts';
import { type Caller, defineTool, type Tool } from '../contracts/tool.ts';
import { commandLine, fill, fit, wordsOf } from './host-pattern.ts';
import { outputOf, runFor } from './output.ts';
import { isInstalled, runProgram } from './program.ts';
import { purpose } from './purpose.ts';

const SECONDS = { read: 60, outside: 900 };

const reading = z.strictObject({ command: z.string().trim().min(1) });
const changing = reading.extend({ purpose });

interface Kind {
  effect: HostCommand['effect'];
  name: string;
  does: string;
  input: z.ZodType<z.infer<typeof changing>>;
}

const KINDS: Kind[] = [
  { effect: 'read', name: 'host_read', does: 'Look at the server that the gateway runs on.', input: reading },
  {
    effect: 'outside',
    name: 'host_change',
    does: 'Change the server that the gateway runs on. The gateway gets approval for the exact command first, so do not ask for it yourself.',
    input: changing,
  },
];

export function hostCommandTools(commands: HostCommand[], env: Record<string, string>): Tool[] {
  async function execute(argv: string[], seconds: number, caller: Caller, exits?: number[]): Promise<string> {
    const [program = ''] = argv;
    if (!(await isInstalled(program, caller.pack)))
      throw new Error(`${program} is not installed on this server.`);

    // Not in the workspace, where a file of the expert's could configure the program.
    const place = { workspace: homedir(), pack: caller.pack, signal: caller.signal };
    return outputOf(await runFor(seconds, runProgram, { ...place, argv, env }), exits);
  }

  return KINDS.flatMap(({ effect, name, does, input }) => {
    const listed = commands.filter((command) => command.effect === effect);
    const forms = listed.map(({ run }) => `- ${run}`).join('\n');
    if (listed.length === 0) return [];

    function match(command: string) {
      const argv = wordsOf(command);

      for (const entry of listed) {
        const values = fit(entry.run, argv);
        if (values) return { ...entry, argv, values };
      }
      throw new Error(
        `That command is not allowed. ${name} takes only these, with their words in this order:\n${forms}`,
      );
    }

    return defineTool({
      name,
      description: `${does} Only these forms work, where {x} is one value and [x] is optional:\n${forms}`,
      effect,
      input,
      action: ({ command, purpose }) => ({
        line: commandLine(match(command).argv),
        ...(purpose && { purpose }),
      }),

      async run({ command }, caller) {
        const { argv, exits } = match(command);
        return execute(argv, SECONDS[effect], caller, exits);
      },

      async readBack({ command }, caller) {
        const { readBack, values } = match(command);
        if (!readBack) return undefined;

        const argv = fill(readBack, values);
        return `${commandLine(argv)}: ${await execute(argv, SECONDS.read, caller)}`;
      },
    });
  });
}
