// Looks at a repository or a folder, and says what a task's workspace will be.

import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { expandPath } from '../config/home.ts';
import type { CloneSource, Repo, Source } from '../contracts/repo.ts';
import { Refusal } from '../outbox/wording.ts';
import { isWithin } from '../tools/confine.ts';
import { hostGit, orNothing } from './git.ts';

interface Purpose {
  task: number;
  from: CloneSource['from'];
  /** The gateway's own, which is no workspace. */
  home: string;
  signal: AbortSignal;
}

const ADDRESS = /^([a-z]+:\/\/|[\w.-]+@[\w.-]+:)/;

export async function sourceOf(repo: Repo, { task, from, home, signal }: Purpose): Promise<Source> {
  const { path, remote, bare, isPlain } = await addressesOf(repo, home, signal);
  if (isPlain) return { kind: 'shared', path };

  const heads = await hostGit(
    tmpdir(),
    ['ls-remote', '--symref', '--', path, 'HEAD', 'refs/heads/*'],
    signal,
  );
  const branches = [...heads.matchAll(/^\w+\trefs\/heads\/(.+)$/gm)].map(([, name]) => name);
  const current = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(heads)?.[1];
  const usual = ['main', 'master'].find((name) => branches.includes(name)) ?? current ?? branches[0];

  // The branch that a checkout happens to be on matters only to someone who is standing in it.
  // One that a CI job made has a commit, and no branch at all.
  const here = current ?? usual ?? (/\tHEAD$/m.test(heads) ? 'main' : undefined);
  const base = from === 'local' ? here : (repo.branch ?? (bare ? (current ?? usual) : usual));
  if (!base) throw new Refusal((w) => w.repo.noCommits(repo.name));
  if (from === 'latest' && !branches.includes(base))
    throw new Refusal((w) => w.repo.noBranch(repo.name, base));

  return {
    kind: 'clone',
    name: repo.name,
    path,
    remote,
    from,
    base,
    // Another installation may push to the same remote, with the same numbers.
    branch: `skillmoe/${task}-${randomBytes(2).toString('hex')}`,
    checks: repo.checks,
    github: repo.github ?? githubOf(remote),
  };
}

/** What is cloned, and where pushes go. Finding out needs no network. */
export async function addressesOf(repo: Repo, home: string, signal: AbortSignal) {
  const given = isAddress(repo.path) ? repo.path : await realFolder(repo.path, home);
  const root = isAddress(given) ? { path: given, bare: true } : await rootOf(given, signal);
  if (!root) return { path: given, isPlain: true };

  const { path, bare } = root;
  const pushUrl = bare
    ? path
    : await hostGit(path, ['remote', 'get-url', '--push', repo.remote], signal).catch(orNothing);
  const remote =
    pushUrl && (isAddress(pushUrl) || /^[\w.-]+:/.test(pushUrl) ? pushUrl : resolve(path, pushUrl));
  return { path, bare, remote };
}

export function isAddress(path: string): boolean {
  return ADDRESS.test(path);
}

function githubOf(remote = ''): string | undefined {
  return /[/@]github\.com[:/]([\w.-]+\/[\w.-]+?)(\.git)?\/?$/.exec(remote)?.[1];
}

/** A workspace must not bring the gateway's secrets along. */
export async function realFolder(folder: string, home: string): Promise<string> {
  const path = expandPath(folder);
  const info = await stat(path).catch(() => undefined);
  if (!info?.isDirectory()) throw new Refusal((w) => w.task.noFolder(folder));

  const [real, realHome] = await Promise.all([realpath(path), realpath(home)]);
  if (isWithin(real, realHome) || isWithin(realHome, real))
    throw new Refusal((w) => w.task.holdsHome(folder));
  return real;
}

/** Undefined for a plain folder, which may well lie inside a repository that has none of its files. */
async function rootOf(
  folder: string,
  signal: AbortSignal,
): Promise<{ path: string; bare: boolean } | undefined> {
  if (['HEAD', 'objects', 'refs'].every((name) => existsSync(join(folder, name))))
    return { path: folder, bare: true };

  let path = folder;
  while (!existsSync(join(path, '.git'))) {
    if (path === dirname(path)) return undefined;
    path = dirname(path);
  }

  const tracked = path === folder || (await hostGit(folder, ['ls-tree', 'HEAD'], signal).catch(orNothing));
  return tracked ? { path, bare: false } : undefined;
}
