// Makes a task's clone. No expert has had it yet, so this is the one time that the host's git runs in it.

import { existsSync } from 'node:fs';
import { appendFile, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { CloneSource } from '../contracts/repo.ts';
import { filesUnder } from '../tools/confine.ts';
import { hostGit, orNothing, withoutPassword } from './git.ts';
import type { Mirror } from './mirror.ts';
import { isAddress } from './source.ts';

/** A program's home is its workspace, so its caches land there. */
const LITTER = [
  ...[
    '/.output/',
    '/.npm/',
    '/.cache/',
    '/.local/',
    '/.cargo/registry/',
    '/.config/go/',
    '/go/pkg/',
    '/.m2/',
  ],
  ...['node_modules/', '__pycache__/', '.pytest_cache/', '.venv/', '.hugo_build.lock'],
];
const AUTHOR = { 'user.name': 'SkillMoE', 'user.email': 'skillmoe@localhost' };

/** Replaces `path` with a clone at the mirror's last commit of the task's branch. */
export async function checkOut(
  mirror: Mirror,
  source: CloneSource,
  path: string,
  signal: AbortSignal,
): Promise<void> {
  const draft = `${path}.draft`;
  const git = (...args: string[]) => hostGit(draft, args, signal);

  // With `--no-local` it shares no file with the mirror, and gets the history of this one branch.
  const options = [
    '--quiet',
    '--no-local',
    '--single-branch',
    '--origin=origin',
    `--branch=${source.branch}`,
  ];
  await rm(draft, { recursive: true, force: true });
  await hostGit(dirname(path), ['clone', ...options, '--', mirror.path, draft], signal);

  if (existsSync(join(draft, '.gitmodules'))) await addSubmodules(draft, source, signal);
  await git('remote', 'remove', 'origin');
  await git('update-ref', `refs/remotes/origin/${source.base}`, await mirror.forkOf(source.branch));

  for (const [key, fallback] of Object.entries(AUTHOR)) {
    await git('config', key, (await git('config', key).catch(orNothing)) || fallback);
  }
  await mkdir(join(draft, '.git/info'), { recursive: true });
  await appendFile(join(draft, '.git/info/exclude'), `\n${LITTER.join('\n')}\n`);

  await rm(path, { recursive: true, force: true });
  await rename(draft, path);
}

async function addSubmodules(clone: string, { path, remote = path }: CloneSource, signal: AbortSignal) {
  // A relative address is read from the real remote's. Only a local repository may name a local folder.
  const protocols = isAddress(remote) ? 'https:http:ssh:git' : undefined;
  await hostGit(clone, ['remote', 'set-url', 'origin', remote], signal);
  await hostGit(clone, ['submodule', '--quiet', 'update', '--init', '--recursive'], signal, protocols);

  const git = join(clone, '.git');
  for (const file of await filesUnder(git, (name) => name === 'objects')) {
    if (!['config', 'FETCH_HEAD'].includes(basename(file))) continue;
    await writeFile(join(git, file), withoutPassword(await readFile(join(git, file), 'utf8')));
  }
}
