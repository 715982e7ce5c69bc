import { z } from 'zod';
import { clip } from '../contracts/text.ts';
import { defineTool, type Effect, type Tool } from '../contracts/tool.ts';
import { MOST_OUTPUT_MEGABYTES } from './program.ts';
import type { Launch } from './sandbox.ts';

const LONGEST_OUTPUT = 16_000;

export function shellTool(launch: Launch, effect: Effect): Tool {
  return defineTool({
    name: 'shell',
    description:
      'Run a command with sh in the workspace. It can reach only the folders and hosts that you were granted, ' +
      'and whatever it leaves running is ended.',
    effect,
    input: z.object({
      command: z.string().min(1),
      seconds: z.number().int().min(1).max(1800).default(120).describe('The time limit'),
    }),

    async run({ command, seconds }, { workspace, pack, signal }) {
      const limit = new AbortController();
      const timer = setTimeout(
        () => limit.abort(new Error(`It was ended at its limit of ${seconds} s.`)),
        seconds * 1000,
      );

      try {
        const argv = ['/bin/sh', '-c', `exec 2>&1; ${command}`];
        const exit = await launch({
          argv,
          workspace,
          pack,
          input: '',
          signal: AbortSignal.any([signal, limit.signal]),
        });
        const output = ends(exit.stdout + exit.stderr);

        if (exit.overflowed)
          throw new Error(`It printed over ${MOST_OUTPUT_MEGABYTES} MB, and was ended.\n${output}`);
        if (exit.status !== 0) throw new Error(`It exited with ${exit.status}.\n${output}`);
        return output || 'It exited with 0, and printed nothing.';
      } finally {
        clearTimeout(timer);
      }
    },
  });
}

/** The start says what was run, and the end how it went. */
function ends(output: string): string {
  if (output.length <= LONGEST_OUTPUT) return output.trim();

  const gap = `[${output.length - LONGEST_OUTPUT} characters are left out. To see them, send the output to a file and read that.]`;
  return [
    clip(output, LONGEST_OUTPUT / 2),
    gap,
    output.slice(-LONGEST_OUTPUT / 2).replace(/^[\uDC00-\uDFFF]/, ''),
  ].join('\n');
}
