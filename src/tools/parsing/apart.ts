// Untrusted input is parsed in a process of its own, which may hang or run out of memory at no cost to the gateway.
// A worker thread would not do: its limits leave buffers out, and a compression bomb is all buffers.

import { type ChildProcess, fork } from 'node:child_process';
import { productPath } from '../../config/product.ts';
import type { Answer, Job, Jobs } from './jobs.ts';

const AT_ONCE = 2;
const HEAP_MEGABYTES = 256;
const RESIDENT_MEGABYTES = 350;

/** Starting takes far longer than a page does, and pages come in runs. So one small process is kept a while. */
const SPARE = { ms: 15_000, megabytes: 150 };

/** Node 20 runs no TypeScript, so the source too uses the built copy. */
const CHILD = productPath('dist/src/tools/parsing/child.js');

export class OverLimit extends Error {}

const running = new Set<Promise<unknown>>();
let spare: { child: ChildProcess; timer: NodeJS.Timeout } | undefined;

export async function apart<Name extends keyof Jobs>(
  job: Job<Name>,
  signal: AbortSignal,
  seconds = 45,
): Promise<Jobs[Name]['output']> {
  while (running.size >= AT_ONCE) await vacancy(signal);
  signal.throwIfAborted();

  const answer = ask(job, signal, seconds);
  const ended: Promise<unknown> = answer.catch(() => {}).then(() => running.delete(ended));
  running.add(ended);

  return answer;
}

function vacancy(signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();

  return new Promise((resolve) => {
    const wake = () => resolve(signal.removeEventListener('abort', wake));

    signal.addEventListener('abort', wake);
    void Promise.race(running).then(wake);
  });
}

function ask<Name extends keyof Jobs>(
  job: Job<Name>,
  signal: AbortSignal,
  seconds: number,
): Promise<Jobs[Name]['output']> {
  const deadline = Date.now() + seconds * 1000;
  const child = takeSpare() ?? start();
  const kill = () => child.kill('SIGKILL');
  signal.addEventListener('abort', kill);

  return new Promise<Jobs[Name]['output']>((resolve, reject) => {
    child.on('error', reject);

    child.on('message', (answer: Answer<Name> & { resident: number }) => {
      if (spare || answer.resident > SPARE.megabytes * 2 ** 20) kill();
      else keepSpare(child);

      if ('error' in answer) reject(new Error(answer.error));
      else resolve(answer.output);
    });

    child.on('close', (status) => {
      if (signal.aborted) reject(signal.reason);
      else if (status !== null) reject(new Error(`the parser failed with status ${status}`));
      else if (Date.now() >= deadline) reject(new OverLimit(`it takes more than ${seconds} seconds`));
      else reject(new OverLimit(`it needs more than ${RESIDENT_MEGABYTES} MB of memory`));
    });

    // A failure to send means that the child is gone, which `close` reports.
    child.send({ job, deadline }, () => {});
  }).finally(() => signal.removeEventListener('abort', kill));
}

function start(): ChildProcess {
  return fork(CHILD, [String(RESIDENT_MEGABYTES)], {
    execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`],
    // Spreadsheet dates have no zone, and must not take on the host's.
    env: { TZ: 'UTC' },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
  });
}

function keepSpare(child: ChildProcess): void {
  for (const event of ['error', 'message', 'close']) child.removeAllListeners(event);
  child.unref();
  child.channel?.unref();
  spare = { child, timer: setTimeout(() => takeSpare()?.kill('SIGKILL'), SPARE.ms).unref() };
}

function takeSpare(): ChildProcess | undefined {
  const { child, timer } = spare ?? {};
  clearTimeout(timer);
  spare = undefined;

  child?.ref();
  child?.channel?.ref();
  return child?.connected && !child.killed ? child : undefined;
}
