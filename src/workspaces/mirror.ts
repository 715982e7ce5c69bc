// The host's own bare copy of a task's repository, which no expert can reach. Commits come in and go out as bundles,
// and every diff and push is made from here.

import { existsSync } from 'node:fs';
import { readFile, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { CloneSource } from '../contracts/repo.ts';
import { Refusal } from '../outbox/wording.ts';
import { hostGit, orNothing } from './git.ts';

/** The base branch, as the task last had it. */
const BASE = 'refs/task/base';
const PATIENCE_MS = 20_000;
const PLAIN_DIFF = ['--no-ext-diff', '--no-textconv', '--no-color', '--src-prefix=a/', '--dst-prefix=b/'];

export class Mirror {
  constructor(
    readonly path: string,
    private readonly source: CloneSource,
    private readonly signal: AbortSignal,
  ) {}

  git(...args: string[]): Promise<string> {
    return hostGit(dirname(this.path), [`--git-dir=${this.path}`, ...args], this.signal);
  }

  /** It is never seen half made. A remote that does not answer leaves it where the checkout is. */
  async create(): Promise<void> {
    if (existsSync(this.path)) return;

    const { path, remote, from, base, branch, resumes } = this.source;
    const draft = new Mirror(`${this.path}.draft`, this.source, this.signal);
    await rm(draft.path, { recursive: true, force: true });
    await hostGit(dirname(this.path), ['clone', '--quiet', '--bare', '--', path, draft.path], this.signal);

    // A checkout made with `--filter` lacks the old files, which only its remote has.
    const filtered = ['config', '--get-regexp', '^remote\\..*\\.partialclonefilter$'];
    if (remote && remote !== path && (await hostGit(path, filtered, this.signal).catch(orNothing)))
      await draft.git('fetch', '--quiet', '--refetch', '--', remote, '+refs/heads/*:refs/task/remote/*');

    const local = await draft.git('rev-parse', from === 'local' ? 'HEAD' : `refs/heads/${base}`);
    const mayLag = from === 'latest' && remote && remote !== path && (await draft.remoteAnswers());
    const latest = mayLag ? await draft.fetch(`refs/heads/${base}`).catch(orNothing) : undefined;
    const start = latest && (await draft.isAncestor(local, latest)) ? latest : local;

    const mayHavePushed = resumes && remote && (await draft.remoteAnswers());
    const pushed = mayHavePushed ? await draft.fetch(`refs/heads/${branch}`) : undefined;

    await draft.mark(BASE, start);
    await draft.mark(`refs/heads/${branch}`, pushed ?? start);
    await rename(draft.path, this.path);
  }

  async mark(ref: string, commit: string): Promise<void> {
    // A crash may have left the lock, and nothing else writes here.
    await rm(join(this.path, `${ref}.lock`), { force: true });
    await this.git('update-ref', ref, commit);
  }

  markBase(commit: string): Promise<void> {
    return this.mark(BASE, commit);
  }

  commitAt(ref: string): Promise<string | undefined> {
    return this.git('rev-parse', '--verify', '--quiet', `${ref}^{commit}`).catch(orNothing);
  }

  async isAncestor(older: string, newer: string): Promise<boolean> {
    return (await this.git('merge-base', '--is-ancestor', older, newer).catch(orNothing)) !== undefined;
  }

  /** Where this commit's history leaves the base branch. */
  async forkOf(commit: string): Promise<string> {
    return (await this.git('merge-base', BASE, commit).catch(orNothing)) ?? this.git('rev-parse', BASE);
  }

  /** The remote's commit at this ref, if it has one. */
  async remoteAt(ref: string): Promise<string | undefined> {
    const lines = (await this.git('ls-remote', '--', this.remote, ref)).split('\n');
    return lines.find((line) => line.endsWith(`\t${ref}`))?.split('\t')[0];
  }

  async fetch(ref: string): Promise<string | undefined> {
    const commit = await this.remoteAt(ref);
    if (!commit || (await this.commitAt(commit))) return commit;

    await this.git('fetch', '--quiet', '--no-tags', '--', this.remote, ref);
    return this.git('rev-parse', 'FETCH_HEAD');
  }

  /** Where this commit's history leaves what the remote has. The checkout may have had commits that it never pushed. */
  async lastPublished(commit: string): Promise<string> {
    const tip = (await this.fetch(`refs/heads/${this.source.base}`)) ?? (await this.fetch('HEAD'));
    return (tip && (await this.git('merge-base', tip, commit).catch(orNothing))) || this.forkOf(commit);
  }

  /** Whether the task pushed this commit to its own branch. */
  async hasPushed(commit: string): Promise<boolean> {
    return (await this.commitAt(`refs/task/own/${commit}`)) !== undefined;
  }

  /** Only the task's own branch is ever overwritten, and only where it still is as the task left it. */
  async push(commit: string, branch: string): Promise<void> {
    const ref = `refs/heads/${branch}`;
    const isOwn = branch === this.source.branch;
    const tip = isOwn && (await this.remoteAt(ref));
    const lease = tip && (await this.hasPushed(tip)) ? [`--force-with-lease=${ref}:${tip}`] : [];

    // Noted first, since a push may arrive and the gateway die before it hears so.
    if (isOwn) await this.mark(`refs/task/own/${commit}`, commit);
    await this.git('push', '--quiet', '--no-follow-tags', ...lease, '--', this.remote, `${commit}:${ref}`);
  }

  /** As `git apply` takes it. */
  diff(from: string, to: string): Promise<Buffer> {
    return this.toFile('diff', ...PLAIN_DIFF, '--binary', from, to);
  }

  /** Each commit with its message and its changes. */
  patches(from: string, to: string): Promise<Buffer> {
    return this.toFile('log', ...PLAIN_DIFF, '--patch', `${from}..${to}`);
  }

  /** A blocked network says nothing for minutes, and a task can begin without its remote. */
  private async remoteAnswers(): Promise<boolean> {
    const signal = AbortSignal.any([this.signal, AbortSignal.timeout(PATIENCE_MS)]);
    try {
      await new Mirror(this.path, this.source, signal).remoteAt('HEAD');
      return true;
    } catch {
      this.signal.throwIfAborted();
      return false;
    }
  }

  private async toFile(command: string, ...args: string[]): Promise<Buffer> {
    const file = join(this.path, 'output');
    await this.git(command, `--output=${file}`, ...args);
    return readFile(file).finally(() => rm(file, { force: true }));
  }

  private get remote(): string {
    const { remote, name } = this.source;
    if (!remote) throw new Refusal((w) => w.repo.noRemote(name));
    return remote;
  }
}
