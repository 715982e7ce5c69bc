// Runs a program, and sees to it that nothing it started outlives it.

import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { access, constants } from 'node:fs/promises';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { Duplex, type Readable } from 'node:stream';
import { decodeText } from '../config/decode.ts';
import { oneLine } from '../contracts/text.ts';

export interface Program {
  argv: readonly string[];
  /** The sandbox's command line, which goes before `argv`. */
  within?: string[];
  /** Where an argument that begins with `./` is found. */
  pack: string;
  workspace: string;
  input: string;
  signal: AbortSignal;
  /** Told the last line of each piece of standard error. */
  onProgress?(line: string): void;
}

export interface Exit {
  /** The exit code, or the name of the signal that ended it. */
  status: number | string;
  stdout: string;
  stderr: string;
  /** It printed more than is kept, and was ended for it. */
  overflowed: boolean;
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

/** Rejects only when `signal` aborts, and then only after the program is gone. */
export async function runProgram({
  argv,
  within = [],
  pack,
  workspace,
  input,
  signal,
  onProgress,
}: Program): Promise<Exit> {
  signal.throwIfAborted();

  // A pack's `node` is the one that runs the gateway, whatever else is on the PATH.
  const resolved = argv.map((argument, at) =>
    at === 0 && argument === 'node' ? process.execPath : locate(argument, pack),
  );
  const mark = randomUUID();
  const child = spawn('/bin/sh', ['-c', WATCHED, mark, ...within, ...resolved], {
    cwd: workspace,
    env: { PATH, HOME: workspace, LANG: 'C.UTF-8', TZ: process.env.TZ },
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  const closed = new Promise((done) => child.once('close', done));
  const watchdog = child.stdio[3]?.on('error', () => {});
  let deadline: NodeJS.Timeout | undefined;

  function end(): void {
    if (watchdog instanceof Duplex) watchdog.resume().end();

    // The program may have killed its watchdog, and a stray that cannot be found may hold the pipes open.
    deadline ??= setTimeout(() => {
      child.kill('SIGKILL');
      for (const stream of child.stdio) stream?.destroy();
    }, DRAIN_MS);
  }

  const stdout = collect(child.stdout, MOST_OUTPUT_MEGABYTES * 2 ** 20, end);
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (piece: string) => {
    stderr = (stderr + piece).slice(-KEPT_STDERR_BYTES);
    if (piece.trim()) onProgress?.(lastLine(piece));
  });

  // A program is free not to read its input.
  child.stdin.on('error', () => {}).end(input);
  signal.addEventListener('abort', end);

  try {
    const [code, killedBy] = await once(child, 'exit');
    end();
    await closed;

    signal.throwIfAborted();
    return { status: code ?? killedBy, stderr: stderr.replace(`${mark}: `, ''), ...stdout() };
  } finally {
    clearTimeout(deadline);
    signal.removeEventListener('abort', end);
  }
}

export async function isInstalled(program: string, pack: string): Promise<boolean> {
  const places = PATH.split(delimiter).map((folder) => resolve(folder, locate(program, pack)));
  return Promise.any(places.map((place) => access(place, constants.X_OK))).then(
    () => true,
    () => false,
  );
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
