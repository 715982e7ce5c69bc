// A workspace that is a clone, on a branch of its own. Whatever git must do in it is done in the sandbox.

import { existsSync } from 'node:fs';
import { lstat, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { CloneSource } from '../contracts/repo.ts';
import { Refusal } from '../outbox/wording.ts';
import { confine } from '../tools/confine.ts';
import type { Sandbox } from '../tools/sandbox.ts';
import { checkOut } from './checkout.ts';
import { inClone, orNothing } from './git.ts';
import { Mirror } from './mirror.ts';
import { DISPLACED, type Place, type Undone, type Workspace } from './workspace.ts';

const BUNDLE = '.git/commits.bundle';
const COMMIT_ID = /^[\da-f]{40,64}$/;

/** A stop may have left the lock. Marks of a conflict are not to be committed unseen. */
const COMMIT = `
  rm -f .git/index.lock
  if git diff --diff-filter=U | grep -q '^[ +]*<<<<<<< '; then echo 'A merge conflict is unresolved.'; exit 1; fi
  git add --all
  git diff --cached --quiet && [ ! -e .git/MERGE_HEAD ] || git commit --quiet --no-verify --no-gpg-sign -m "$1"
  git rev-parse HEAD`;

/** Once all is added, nothing else differs from the index. */
const DIRTY_SUBMODULES = 'git diff --name-only --ignore-submodules=none -z';

/** With an index of its own, since the expert may be at work. */
const CHANGES = `
  index=$(mktemp); trap 'rm -f "$index"' EXIT; export GIT_INDEX_FILE="$index"
  cp -p .git/index "$index"
  git add --all
  git diff --cached --name-only --no-renames -z "$1"
  ${DIRTY_SUBMODULES}`;

const RESET = `
  rm -rf .git/index.lock .git/rebase-merge .git/rebase-apply
  git checkout --quiet --force -B "$2" "$1"
  git clean --quiet -ffd
  unset GIT_DIR GIT_WORK_TREE
  git submodule --quiet update --force --recursive --no-fetch
  git submodule --quiet foreach --recursive git clean --quiet -ffd`;

export class Clone implements Workspace {
  readonly path: string;
  readonly mirror: Mirror;
  private readonly before: string;

  constructor(
    readonly source: CloneSource,
    private readonly place: Place,
    private readonly sandbox: Sandbox,
    private readonly signal: AbortSignal,
  ) {
    this.path = join(place.home, 'workspace');
    this.mirror = new Mirror(join(place.home, 'mirror.git'), source, signal);
    this.before = `refs/task/before-${place.request}`;
  }

  async create(): Promise<void> {
    const obstacle = this.sandbox.obstacle();
    if (obstacle) throw new Refusal(obstacle);

    await this.mirror.create();
    if (!existsSync(this.path)) await checkOut(this.mirror, this.source, this.path, this.signal);
  }

  /** It is kept out of every commit. */
  async placeFor(name: string): Promise<string> {
    const fork = await this.mirror.forkOf(this.source.branch);
    if ((await this.mirror.git('cat-file', '-e', `${fork}:${name}`).catch(orNothing)) !== undefined)
      return confine(this.path, join(DISPLACED, name));

    const path = join(this.path, name);
    if (!existsSync(path))
      await this.run('printf "%s\\n" "$1" >> .git/info/exclude', `/${name.replace(/[*?[\\ ]/g, '\\$&')}`);
    return path;
  }

  /** What a stopped run left is kept, as far as it can be committed. */
  async remember(): Promise<void> {
    if (await this.mirror.commitAt(this.before)) return;

    const head = this.place.request > 1 ? await this.commit('Unfinished work').catch(orNothing) : undefined;
    await this.mirror.mark(this.before, head ?? this.source.branch);
  }

  async changes(): Promise<string[]> {
    const before = existsSync(this.path) && (await this.mirror.commitAt(this.before));
    return before ? [...new Set(namesIn(await this.run(CHANGES, before)))] : [];
  }

  /** A clone that was wrecked is made anew. */
  async undo(): Promise<Undone> {
    const restored = (await this.changes().catch(orNothing)) ?? ['.git'];
    const before = restored.length > 0 && (await this.mirror.commitAt(this.before));
    if (!before) return { restored: [], left: [] };

    await this.mirror.mark(`refs/heads/${this.source.branch}`, before);
    if ((await this.run(RESET, before, this.source.branch).catch(orNothing)) === undefined)
      await checkOut(this.mirror, this.source, this.path, this.signal);
    return { restored, left: [] };
  }

  /** Commits whatever is not committed, takes the commits out into the mirror, and returns the last. */
  async commit(message: string): Promise<string> {
    const head = (await this.run(COMMIT, message)).split('\n').at(-1) ?? '';
    if (!COMMIT_ID.test(head)) throw new Refusal((w) => w.repo.gitSaid(head));

    if (!(await this.mirror.commitAt(head))) await this.takeOut();
    await this.mirror.mark(`refs/heads/${this.source.branch}`, head);
    return head;
  }

  /** Gives the clone a commit of the mirror's, as `origin/NAME`. */
  async bringIn(commit: string, name: string): Promise<void> {
    const ref = `refs/remotes/origin/${name}`;
    if ((await this.run('git update-ref "$1" "$2^{commit}"', ref, commit).catch(orNothing)) !== undefined)
      return;

    const made = join(this.place.home, 'in.bundle');
    await this.mirror.mark('refs/task/incoming', commit);
    await this.mirror.git('bundle', 'create', '--quiet', made, 'refs/task/incoming', `^${this.before}`);
    await rename(made, await confine(this.path, BUNDLE));
    await this.run(`git bundle unbundle ${BUNDLE}; rm ${BUNDLE}; git update-ref "$1" "$2"`, ref, commit);
  }

  /** False, with nothing changed, where the two conflict. */
  async rebase(onto: string): Promise<boolean> {
    const script = 'git rebase --quiet --no-gpg-sign "$1" || { git rebase --abort; exit 1; }';
    return (await this.run(script, onto).catch(orNothing)) !== undefined;
  }

  /** Drops what the checks left behind, so that no later commit holds it. */
  async tidy(): Promise<void> {
    await this.run('git reset --quiet --hard; git clean --quiet -fd');
  }

  /** Submodules whose files were changed, which no commit of the task's holds. */
  async changedSubmodules(): Promise<string[]> {
    if (!existsSync(join(this.path, '.gitmodules'))) return [];

    return namesIn(await this.run(DIRTY_SUBMODULES));
  }

  /** Submodules that could not be fetched. */
  async missingSubmodules(): Promise<string[]> {
    if (!existsSync(join(this.path, '.gitmodules'))) return [];

    const status = (await this.run('git submodule status').catch(orNothing)) ?? '';
    return status.match(/(?<=^-[\da-f]+ ).+/gm) ?? [];
  }

  /** Whether the person's checkout has work that the clone lacks. Its settings are not trusted either. */
  async leftWorkBehind(): Promise<boolean> {
    const launch = this.sandbox.launcher({ read: [this.source.path], write: [], network: [] });
    const script = 'cd "$1"; git status --porcelain | head -1';

    return Boolean(
      await inClone(launch, this.path, script, [this.source.path], this.signal).catch(orNothing),
    );
  }

  /** The bundle is moved out of the expert's reach before it is looked at. */
  private async takeOut(): Promise<void> {
    const file = join(this.place.home, 'out.bundle');
    const known = await this.mirror.forkOf(this.source.branch);

    await this.run(`rm -f ${BUNDLE}.lock; git bundle create --quiet ${BUNDLE} HEAD "^$1"`, known);
    await rename(await confine(this.path, BUNDLE), file);

    try {
      if ((await lstat(file)).isFile()) await this.mirror.git('bundle', 'unbundle', file);
    } finally {
      await rm(file, { recursive: true, force: true });
    }
  }

  private run(script: string, ...args: string[]): Promise<string> {
    const launch = this.sandbox.launcher({ read: [], write: [], network: [] });
    return inClone(launch, this.path, script, args, this.signal);
  }
}

function namesIn(output: string): string[] {
  return output.split('\0').filter(Boolean);
}
