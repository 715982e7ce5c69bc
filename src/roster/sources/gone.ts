// Whether a source has certainly gone. A timeout, a refusal or any other doubt counts as still there.

import { stat } from 'node:fs/promises';
import { type Address, addressOf, type Repository } from './address.ts';
import { hubUrls } from './hub.ts';
import type { SourceOptions } from './open.ts';
import { isMissing, request } from './request.ts';
import { GitFailure, runGit } from './run-git.ts';

const SECONDS = 15;

export async function hasGone(origin: string, { hub, signal }: SourceOptions): Promise<boolean> {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), SECONDS * 1000);

  try {
    return await look(
      addressOf(origin),
      hub,
      signal ? AbortSignal.any([signal, limit.signal]) : limit.signal,
    );
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
  }
}

async function look(address: Address, hub: string, signal: AbortSignal): Promise<boolean> {
  switch (address.kind) {
    case 'upload':
      return false;
    case 'local':
      return pathHasGone(address.path);
    case 'web':
      return allHaveGone([address.url], signal);
    case 'hub':
      return allHaveGone(hubUrls(hub, address.skill), signal);
    case 'git':
      return repositoryHasGone(address, signal);
  }
}

function pathHasGone(path: string): Promise<boolean> {
  return stat(path).then(
    () => false,
    ({ code }: NodeJS.ErrnoException) => code === 'ENOENT' || code === 'ENOTDIR',
  );
}

async function allHaveGone(urls: URL[], signal: AbortSignal): Promise<boolean> {
  for (const url of urls) {
    if (!isMissing(await request(url, { signal }))) return false;
  }
  return true;
}

function repositoryHasGone(repository: Repository, signal: AbortSignal): Promise<boolean> {
  return runGit(['ls-remote', '--', repository.remote, 'HEAD'], repository, { cwd: '/', signal }).then(
    () => false,
    (error) => error instanceof GitFailure && error.isMissingRepository,
  );
}
