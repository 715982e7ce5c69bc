// One commit of a repository. Nothing is checked out: the commit is unpacked as an archive, under the same rules.

import { existsSync } from 'node:fs';
import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { MEGABYTE } from '../../contracts/units.ts';
import { bilingual, Refusal } from '../../outbox/wording.ts';
import { nameFrom, type Repository } from './address.ts';
import { isArchive } from './archive.ts';
import { shown } from './entry.ts';
import { folderNamed, type Landed, type Landing, unpacked } from './landing.ts';
import { findingsOnTransport, request } from './request.ts';
import { GitFailure, runGit } from './run-git.ts';

type Git = (...args: string[]) => Promise<string>;

const SECONDS = 300;
const REF = /^[\p{L}\p{N}_][\p{L}\p{N}_./@+-]*$/u;
const REDIRECTED = /returned error: 30\d/;
const REFS_PATH = '/info/refs';

/** These outrank the repository's own, which could hide files, rewrite them or name a filter to run. */
const ATTRIBUTES = '* -export-ignore -export-subst -filter -ident -text -working-tree-encoding\n';

export async function fromGit(repository: Repository, landing: Landing): Promise<Landed> {
  try {
    return await clone(repository, landing).catch(async (error) => {
      if (!(error instanceof GitFailure && REDIRECTED.test(error.message))) throw error;
      return cloneMoved(repository, landing);
    });
  } catch (error) {
    throw error instanceof GitFailure ? refusalOf(error, repository) : error;
  }
}

/** Git would follow a redirect anywhere, so a renamed repository is traced under the rules for downloads. */
async function cloneMoved(repository: Repository, landing: Landing): Promise<Landed> {
  const asked = new URL(`${repository.remote}${REFS_PATH}?service=git-upload-pack`);
  const { url, findings } = await request(asked, { signal: landing.signal, seconds: 30 });

  const remote = url.origin + url.pathname.replace(REFS_PATH, '');
  const authorization = url.origin === asked.origin ? repository.authorization : undefined;
  const moved = await clone({ ...repository, remote, authorization }, landing);

  const others = moved.findings.filter(({ rule }) => !findings.some((found) => found.rule === rule));
  return { path: moved.path, findings: [...findings, ...others] };
}

async function clone(repository: Repository, landing: Landing): Promise<Landed> {
  const { remote, origin } = repository;
  const cwd = await folderNamed('git', landing);
  const limit = watch(cwd, origin, landing);
  const git: Git = (...args) => runGit(args, repository, { cwd, signal: limit.signal });

  try {
    await git('init', '--quiet', '--bare', '--template=');
    await mkdir(join(cwd, 'info'));
    await writeFile(join(cwd, 'info', 'attributes'), ATTRIBUTES);

    const { ref, inside } = await locate(repository, git);
    if (!REF.test(ref) || inside.split('/').includes('..')) throw noRef(repository);

    await git('fetch', '--quiet', '--depth=1', '--no-tags', '--no-recurse-submodules', '--', remote, ref);
    const commit = await git('rev-parse', 'FETCH_HEAD^{commit}');

    const tar = join(cwd, `${nameFrom(remote.replaceAll(':', '/')).replace(/\.git$/, '')}.tar`);
    const unpack = async (...paths: string[]) => {
      await git('archive', '--format=tar', `--output=${tar}`, commit, '--', ...paths);
      return unpacked(tar, landing);
    };

    // The whole tree lets links to a neighbour resolve, but a fault elsewhere in it should not stop one folder.
    const root = await unpack().catch((error) => (inside ? unpack(inside) : Promise.reject(error)));
    const text = bilingual((w) => w.source.commit(origin, commit));

    return {
      path: await pointedAt(join(root, inside), repository, landing),
      findings: [
        ...(URL.canParse(remote) ? findingsOnTransport(new URL(remote)) : []),
        { check: 'source', rule: 'git-commit', level: 'note', text, context: commit },
      ],
    };
  } finally {
    limit.end();
  }
}

/** A branch's name may hold slashes, so a page's address is matched against the repository's refs. */
async function locate(
  { remote, ref = 'HEAD', page }: Repository,
  git: Git,
): Promise<{ ref: string; inside: string }> {
  if (!page) return { ref, inside: '' };

  const listed = await git('ls-remote', '--heads', '--tags', '--', remote);
  const names = listed.split('\n').map((line) => line.split('/').slice(2).join('/'));
  const [first = page] = page.split('/');
  const found = names.findLast((name) => name && `${page}/`.startsWith(`${name}/`)) ?? first;

  return { ref: found, inside: page.slice(found.length + 1) };
}

async function pointedAt(path: string, repository: Repository, landing: Landing): Promise<string> {
  if (!existsSync(path)) throw noRef(repository);
  if (basename(path).toLowerCase() === 'skill.md') return dirname(path);

  return isArchive(path) && (await stat(path)).isFile() ? unpacked(path, landing) : path;
}

/** Git has no limits of its own on time or size. */
function watch(folder: string, origin: string, { signal, allowance }: Landing) {
  const { megabytes } = allowance.limits;
  const limit = new AbortController();

  const late = () => limit.abort(new Refusal((w) => w.source.tooSlow(origin, SECONDS)));
  const measure = async () => {
    const size = await sizeOf(folder).catch(() => 0);
    if (size > megabytes * MEGABYTE) limit.abort(new Refusal((w) => w.source.tooLarge(origin, megabytes)));
  };

  const timers = [setTimeout(late, SECONDS * 1000), setInterval(measure, 250)];
  return { signal: AbortSignal.any([signal, limit.signal]), end: () => timers.forEach(clearTimeout) };
}

async function sizeOf(folder: string): Promise<number> {
  let size = 0;
  for (const path of await readdir(folder, { recursive: true }))
    size += (await stat(join(folder, path))).size;
  return size;
}

function refusalOf(failure: GitFailure, repository: Repository): Refusal {
  const { origin } = repository;

  if (failure.isMissingRepository || /could not read Username|Authentication failed/.test(failure.message)) {
    return new Refusal((w) => w.source.noRepository(origin));
  }
  if (/find remote ref|not our ref|did not match/.test(failure.message)) return noRef(repository);

  return new Refusal((w) => w.source.gitFailed(origin, shown(failure.message.replaceAll('\n', ' '))));
}

function noRef({ origin }: Repository): Refusal {
  return new Refusal((w) => w.source.noRef(origin));
}
