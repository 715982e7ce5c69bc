// Untrusted input is parsed in a process of its own, which may hang or run out of memory at no cost to the gateway.
// A worker thread would not do: its limits leave buffers out, and a compression bomb is all buffers.

import { fork } from 'node:child_process';
import type { Answer, Job, Jobs } from './jobs.ts';

const AT_ONCE = 2;
const HEAP_MEGABYTES = 256;
const RESIDENT_MEGABYTES = 350;

/** Node 20 runs no TypeScript, so the source uses the built copy. */
const CHILD = new URL(
  import.meta.url.endsWith('.ts') ? '../../../dist/src/tools/parsing/child.js' : './child.js',
  import.meta.url,
);

export class OverLimit extends Error {}

const running = new Set<Promise<unknown>>();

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
  const child = fork(CHILD, [String(deadline), String(RESIDENT_MEGABYTES)], {
    execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`],
    // Spreadsheet dates have no zone, and must not take on the host's.
    env: { TZ: 'UTC' },
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    serialization: 'advanced',
    killSignal: 'SIGKILL',
    signal,
  });

  return new Promise((resolve, reject) => {
    child.on('error', (error) => reject(signal.reason ?? error));

    child.on('message', (answer: Answer<Name>) => {
      child.kill('SIGKILL');
      if ('error' in answer) reject(new Error(answer.error));
      else resolve(answer.output);
    });

    child.on('close', (status) => {
      if (status !== null) reject(new Error(`the parser failed with status ${status}`));
      else if (Date.now() >= deadline) reject(new OverLimit(`it takes more than ${seconds} seconds`));
      else reject(new OverLimit(`it needs more than ${RESIDENT_MEGABYTES} MB of memory`));
    });

    // A failure to send means that the child is gone, which `close` reports.
    child.send(job, () => {});
  });
}
