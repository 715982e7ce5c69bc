// Runs git against a stranger's repository: no hooks, prompts, redirects or helper transports.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Refusal } from '../../outbox/wording.ts';
import type { Repository } from './address.ts';

/** What git needs to find the admin's keys, certificates and proxy. */
const INHERITED = [
  ...['PATH', 'HOME', 'XDG_CONFIG_HOME', 'SSH_AUTH_SOCK', 'SSL_CERT_FILE', 'GIT_SSL_CAINFO'],
  ...['http_proxy', 'https_proxy', 'HTTPS_PROXY', 'no_proxy', 'NO_PROXY'],
];

const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.askPass=',
  'http.followRedirects=false',
  'fetch.unpackLimit=1',
  'gc.auto=0',
  'maintenance.auto=false',
];

const STREAMS: ('stdout' | 'stderr')[] = ['stdout', 'stderr'];
const MOST_OUTPUT = 2 ** 22;

/** Its message is what git said. */
export class GitFailure extends Error {
  get isMissingRepository(): boolean {
    return /repository (.* )?not found|does not appear to be a git repository|error: 410/i.test(this.message);
  }
}

export async function runGit(
  args: string[],
  { authorization }: Repository,
  { cwd, signal }: { cwd: string; signal: AbortSignal },
): Promise<string> {
  signal.throwIfAborted();

  // In a process group of its own, so that it has no terminal to ask on and its helpers end with it.
  const git = spawn('git', [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
    cwd,
    env: environment(cwd, authorization),
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });

  const said = { stdout: '', stderr: '' };
  for (const stream of STREAMS) {
    git[stream].setEncoding('utf8').on('data', (text: string) => {
      if (said[stream].length < MOST_OUTPUT) said[stream] += text;
    });
  }

  const stop = () => endGroup(git.pid);
  signal.addEventListener('abort', stop);

  const [status] = await once(git, 'close')
    .catch(() => Promise.reject(new Refusal((w) => w.source.noGit)))
    .finally(() => signal.removeEventListener('abort', stop));

  signal.throwIfAborted();
  if (status !== 0) throw new GitFailure(said.stderr.trim());
  return said.stdout.trim();
}

function environment(cwd: string, authorization: string | undefined): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
    LC_ALL: 'C',
    // Named outright, so that git reads the settings of no repository around it.
    GIT_DIR: cwd,
    GIT_ALLOW_PROTOCOL: 'https:http:ssh:file',
    GIT_LITERAL_PATHSPECS: '1',
    GIT_TERMINAL_PROMPT: '0',
    GIT_SSH_COMMAND: 'ssh -o BatchMode=yes',
    GCM_INTERACTIVE: 'never',
    // Here, and not in the URL, a password shows in no process list and no message.
    ...(authorization && {
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: 'http.extraHeader',
      GIT_CONFIG_VALUE_0: `Authorization: ${authorization}`,
    }),
  };
}

function endGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}
