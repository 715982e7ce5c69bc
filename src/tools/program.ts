// Runs a program, and sees to it that nothing it started outlives it.

import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { Duplex, type Readable, type Writable } from 'node:stream';
import { decodeText } from '../config/decode.ts';
import { expandPath } from '../config/home.ts';
import { oneLine } from '../contracts/text.ts';
import { MEGABYTE } from '../contracts/units.ts';
import { withVariables } from './variables.ts';

export interface Program {
  argv: readonly string[];
  /** The sandbox's command line, which goes before `argv`. */
  within?: string[];
  /** Extra variables. They reach the program, and nothing that runs before it outside the sandbox. */
  env?: Record<string, string>;
  /** Where an argument that begins with `./` is found. */
  pack: string;
  workspace: string;
  /** Where it starts, if not in the workspace. */
  cwd?: string;
  input: string;
  signal: AbortSignal;
  /** Told the last line of each piece of standard error. */
  onProgress?(line: string): void;
}

/** A program that is talked to while it runs. */
export type LongLived = Omit<Program, 'input'>;

export interface Ending {
  /** The exit code, or the name of the signal that ended it. */
  status: number | string;
  stderr: string;
  /** What the sandbox's proxy refused for want of a grant, each written as the grant that it lacks. */
  deniedHosts: string[];
}

export interface Exit extends Ending {
  stdout: string;
  /** It printed more than is kept, and was ended for it. */
  overflowed: boolean;
}

export interface Started {
  stdin: Writable;
  stdout: Readable;
  /** Kills it and all that it started, as its signal does. */
  stop(): void;
  /** Resolves once they are all gone. It never rejects. */
  ended: Promise<Ending>;
}

export const MOST_OUTPUT_MEGABYTES = 4;
const KEPT_STDERR_BYTES = 16_384;
const DRAIN_MS = 3000;

/**
 * Runs the program beside a watchdog, which waits on descriptor 3, a pipe from the gateway. When the gateway closes
 * it, or dies, the watchdog kills the process group. A child can leave the group; on Linux it is still known by
 * the mark in its environment, which is `$0`.
 */
const WATCHED = `(
  trap '' HUP INT TERM
  read _ <&3
  for file in $(grep -ls "$0" /proc/[0-9]*/environ); do pid=\${file#/proc/}; kill -KILL "\${pid%/*}"; done
  kill -KILL 0
) </dev/null >/dev/null 2>&1 &
export SKILLMOE_PROGRAM="$0"
exec "$@" 3<&-`;

/** With a relative entry, a file in the workspace could stand in for the sandbox itself. */
export const PATH = [
  ...(process.env.PATH ?? '/usr/local/bin:/usr/bin:/bin').split(delimiter),
  dirname(process.execPath),
]
  .filter(isAbsolute)
  .join(delimiter);

/** Rejects when `signal` aborts, but only after the program is gone. */
export async function runProgram(program: Program): Promise<Exit> {
  return runToEnd(startProgram(program), program);
}

export async function runToEnd(
  { stdin, stdout, stop, ended }: Started,
  { input, signal }: Pick<Program, 'input' | 'signal'>,
): Promise<Exit> {
  const printed = collect(stdout, MOST_OUTPUT_MEGABYTES * MEGABYTE, stop);
  stdin.end(input);

  const ending = await ended;
  signal.throwIfAborted();
  return { ...ending, ...printed() };
}

export function startProgram({
  argv,
  within = [],
  env = {},
  pack,
  workspace,
  cwd = workspace,
  signal,
  onProgress,
}: LongLived): Started {
  signal.throwIfAborted();

  // A pack's `node` is the one that runs the gateway, whatever else is on the PATH.
  const resolved = argv.map((argument, at) =>
    at === 0 && argument === 'node' ? process.execPath : locate(argument, pack),
  );
  const { prefix, variables } = withVariables(within, env);
  const mark = randomUUID();
  const child = spawn('/bin/sh', ['-c', WATCHED, mark, ...prefix, ...resolved], {
    cwd,
    env: { PATH, HOME: workspace, LANG: 'C.UTF-8', PYTHONDONTWRITEBYTECODE: '1', TZ: process.env.TZ },
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe', variables ? 'pipe' : 'ignore'],
  });

  // A program is free not to read its input.
  for (const stream of child.stdio) stream?.on('error', () => {});
  const [, , , watchdog, variablesPipe] = child.stdio;
  if (variablesPipe instanceof Duplex) variablesPipe.resume().end(variables);

  let stderr = '';
  child.stderr?.setEncoding('utf8').on('data', (piece: string) => {
    stderr = (stderr + piece).slice(-KEPT_STDERR_BYTES);
    if (piece.trim()) onProgress?.(lastLine(piece));
  });

  let deadline: NodeJS.Timeout | undefined;
  function stop(): void {
    if (watchdog instanceof Duplex) watchdog.resume().end();

    // The program may have killed its watchdog, and a stray that cannot be found may hold the pipes open.
    deadline ??= setTimeout(() => {
      child.kill('SIGKILL');
      for (const stream of child.stdio) stream?.destroy();
    }, DRAIN_MS);
  }

  signal.addEventListener('abort', stop);
  child.on('exit', stop).on('error', (error) => {
    stderr += error.message;
    stop();
  });

  const ended = new Promise<Ending>((done) => {
    child.once('close', (code, killedBy) => {
      clearTimeout(deadline);
      signal.removeEventListener('abort', stop);
      done({ status: code ?? String(killedBy), stderr: stderr.replace(`${mark}: `, ''), deniedHosts: [] });
    });
  });

  const { stdin, stdout } = child;
  if (!stdin || !stdout) throw new Error('No program can start: the system has no file descriptors left.');
  return { stdin, stdout, stop, ended };
}

export async function isInstalled(program: string, pack: string): Promise<boolean> {
  return findProgram(locate(program, pack)) !== undefined;
}

/** Where a program of the server is, given its name or its full path. */
export function findProgram(program: string): string | undefined {
  if (program === 'node') return process.execPath;
  if (program.startsWith('~/')) return findProgram(expandPath(program));

  return PATH.split(delimiter)
    .map((folder) => resolve(folder, program))
    .find(canRun);
}

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function lastLine(output: string): string {
  return oneLine(
    output
      .trim()
      .split(/[\r\n]/)
      .at(-1) ?? '',
    300,
  );
}

/** The line that says what went wrong, without the stack trace around it. */
export function gist(output: string): string {
  return errorLine(output) || lastLine(output.replace(/^\s.*/gm, ''));
}

export function errorLine(output: string): string {
  return oneLine(output.match(/^[\w.]*(error|exception)\b.*/gim)?.at(-1) ?? '', 300);
}

function locate(argument: string, pack: string): string {
  return argument.startsWith('./') ? join(pack, argument) : argument;
}

function collect(stream: Readable, limit: number, onOverflow: () => void) {
  const pieces: Buffer[] = [];
  let size = 0;

  stream.on('data', (piece: Buffer) => {
    size += piece.length;
    if (size > limit) onOverflow();
    else pieces.push(piece);
  });

  return () => {
    const bytes = Buffer.concat(pieces);
    try {
      return { stdout: decodeText(bytes), overflowed: size > limit };
    } catch {
      return { stdout: bytes.toString(), overflowed: size > limit };
    }
  };
}
