// Makes a task's clone. No expert has had it yet, so this is the one time that the host's git runs in it.

import { appendFile, mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { CloneSource } from '../contracts/repo.ts';
import { hostGit, orNothing } from './git.ts';
import type { Mirror } from './mirror.ts';
import { addSubmodules } from './submodules.ts';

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
    // Git in the sandbox lacks the operator's settings, and would take converted line ends for changes.
    '--config=core.autocrlf=false',
    '--origin=origin',
    `--branch=${source.branch}`,
  ];
  await rm(draft, { recursive: true, force: true });
  await hostGit(dirname(path), ['clone', ...options, '--', mirror.path, draft], signal);

  await addSubmodules(draft, source, signal);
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
