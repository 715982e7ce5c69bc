// A command's time limit, and its output as a model gets it.

import { clip } from '../contracts/text.ts';
import { type Exit, type LongLived, MOST_OUTPUT_MEGABYTES } from './program.ts';
import type { Launch } from './sandbox.ts';

const LONGEST_OUTPUT = 16_000;

export async function runFor(
  seconds: number,
  launch: Launch,
  program: LongLived & { input?: string },
): Promise<Exit> {
  const limit = new AbortController();
  const timer = setTimeout(
    () => limit.abort(new Error(`It was ended at its limit of ${seconds} s.`)),
    seconds * 1000,
  );

  try {
    return await launch({ input: '', ...program, signal: AbortSignal.any([program.signal, limit.signal]) });
  } finally {
    clearTimeout(timer);
  }
}

/** Throws unless the program ended with one of the codes. `whole` is a file that holds all of a long output. */
export function outputOf(exit: Exit, codes = [0], whole?: string): string {
  const output = ends(exit.stdout + exit.stderr, whole);

  if (exit.overflowed)
    throw new Error(`It printed over ${MOST_OUTPUT_MEGABYTES} MB, and was ended.\n${output}`);
  if (!codes.includes(Number(exit.status))) throw new Error(`It exited with ${exit.status}.\n${output}`);
  return output || `It exited with ${exit.status}, and printed nothing.`;
}

export function isLong({ stdout, stderr }: Exit): boolean {
  return stdout.length + stderr.length > LONGEST_OUTPUT;
}

/** The start says what was run, and the end how it went. */
function ends(output: string, whole?: string): string {
  if (output.length <= LONGEST_OUTPUT) return output.trim();

  const rest = whole ? `All of it is in ${whole}` : 'To see them, ask for less at a time';
  return [
    clip(output, LONGEST_OUTPUT / 2),
    `[${output.length - LONGEST_OUTPUT} characters are left out. ${rest}.]`,
    output.slice(-LONGEST_OUTPUT / 2).replace(/^[\uDC00-\uDFFF]/, ''),
  ].join('\n');
}
