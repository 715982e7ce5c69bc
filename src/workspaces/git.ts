// The two ways to run git. The host's own has the operator's credentials, and never enters a clone that an expert
// has had, whose settings and hooks could run anything. The other does, inside the sandbox and with no credential.

import { homedir } from 'node:os';
import { oneLine } from '../contracts/text.ts';
import { Refusal } from '../outbox/wording.ts';
import { runFor } from '../tools/output.ts';
import { type Exit, runProgram } from '../tools/program.ts';
import type { Launch } from '../tools/sandbox.ts';

const SECONDS = 900;

/** Where git finds the operator's settings, keys, certificates and proxy. */
const INHERITED = [
  ...['XDG_CONFIG_HOME', 'GIT_CONFIG_GLOBAL', 'SSH_AUTH_SOCK', 'GIT_SSH_COMMAND', 'GIT_ASKPASS'],
  ...['SSL_CERT_FILE', 'GIT_SSL_CAINFO', 'http_proxy', 'https_proxy', 'HTTPS_PROXY', 'no_proxy', 'NO_PROXY'],
];

const SETTINGS = {
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'core.quotePath': 'false',
  'gc.auto': '0',
  'maintenance.auto': 'false',
};

const COMMON = {
  LC_ALL: 'C',
  GIT_TERMINAL_PROMPT: '0',
  GIT_OPTIONAL_LOCKS: '0',
  GIT_CONFIG_COUNT: String(Object.keys(SETTINGS).length),
  ...Object.fromEntries(
    Object.entries(SETTINGS).flatMap(([key, value], at) => [
      [`GIT_CONFIG_KEY_${at}`, key],
      [`GIT_CONFIG_VALUE_${at}`, value],
    ]),
  ),
};

export class GitError extends Refusal {
  constructor(readonly said: string) {
    super((w) => w.repo.gitSaid(said));
  }
}

export async function hostGit(
  folder: string,
  args: string[],
  signal: AbortSignal,
  protocols = 'https:http:ssh:git:file',
): Promise<string> {
  const inherited = INHERITED.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
  const env = {
    ...COMMON,
    ...Object.fromEntries(inherited),
    HOME: homedir(),
    GIT_ALLOW_PROTOCOL: protocols,
  };

  const place = { pack: folder, workspace: folder, signal };
  return outputOf(await runFor(SECONDS, runProgram, { ...place, argv: ['git', ...args], env }));
}

/** Runs a shell script in a clone. `args` are its `$1`, `$2` and so on. */
export async function inClone(
  launch: Launch,
  clone: string,
  script: string,
  args: string[],
  signal: AbortSignal,
): Promise<string> {
  const argv = ['/bin/sh', '-ec', script, 'sh', ...args];
  const env = { ...COMMON, GIT_CONFIG_GLOBAL: '/dev/null', GIT_DIR: '.git', GIT_WORK_TREE: '.' };

  return outputOf(await runFor(SECONDS, launch, { pack: clone, workspace: clone, signal, argv, env }));
}

/** For a question that git answers by failing. */
export function orNothing(error: unknown): undefined {
  if (!(error instanceof GitError)) throw error;
}

export function withoutPassword(text: string): string {
  return text.replace(/(?<=https?:\/\/)[^\s/@]+@/g, '');
}

function outputOf({ status, stdout, stderr }: Exit): string {
  if (status === 0) return stdout.replace(/\n$/, '');
  if (status === 127) throw new Refusal((w) => w.source.noGit);

  throw new GitError(oneLine(withoutPassword(`${stdout}\n${stderr}`.replace(/^hint:.*/gm, '')), 400));
}
