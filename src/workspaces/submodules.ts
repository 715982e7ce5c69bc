// Fills the submodules of a clone that no expert has had yet. One that cannot be had stays empty.

import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { CloneSource } from '../contracts/repo.ts';
import { filesUnder } from '../tools/confine.ts';
import { hostGit, orNothing, withoutPassword } from './git.ts';
import { isAddress } from './source.ts';

export async function addSubmodules(
  clone: string,
  { path, remote = path }: CloneSource,
  signal: AbortSignal,
) {
  if (!existsSync(join(clone, '.gitmodules'))) return;

  // A relative address is read from the real remote's. Only a local repository may name a local folder.
  await hostGit(clone, ['remote', 'set-url', 'origin', remote], signal);
  await fill(clone, path, signal, isAddress(remote) ? 'https:http:ssh:git' : undefined);

  const git = join(clone, '.git');
  for (const file of await filesUnder(git, (name) => name === 'objects')) {
    if (!['config', 'FETCH_HEAD'].includes(basename(file))) continue;
    await writeFile(join(git, file), withoutPassword(await readFile(join(git, file), 'utf8')));
  }
}

/** The checkout's own copy is tried first: it needs no network, and has the commits that were never pushed. */
async function fill(clone: string, checkout: string, signal: AbortSignal, protocols?: string): Promise<void> {
  const git = (args: string[], allowed?: string) => hostGit(clone, args, signal, allowed).catch(orNothing);
  const listed = (await git(['config', '--file=.gitmodules', '--null', '--list'])) ?? '';

  for (const entry of listed.split('\0')) {
    const [, key, path] = /^(submodule\..+)\.path\n(.+)$/.exec(entry) ?? [];
    if (!path) continue;

    const submodule = (verb: string) => ['submodule', '--quiet', verb, '--', `:(literal)${path}`];
    if ((await git(submodule('init'))) === undefined) continue;

    const copy = join(checkout, path);
    const hasCopy = !isAddress(checkout) && existsSync(join(copy, '.git'));
    const copied = hasCopy
      ? await git(['-c', `${key}.url=${copy}`, ...submodule('update')], 'file')
      : undefined;

    await git(submodule('sync'));
    if (copied === undefined) await git(submodule('update'), protocols);
    if (existsSync(join(clone, path, '.git')))
      await fill(join(clone, path), isAddress(checkout) ? checkout : copy, signal, protocols);
  }
}
