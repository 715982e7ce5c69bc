// Finds what a task works on: the folder that its caller gave, a repository that is open to its expert, or nothing.

import { basename } from 'node:path';
import { expandPath } from '../../config/home.ts';
import type { Card } from '../../contracts/expert.ts';
import { type Repo, repoSettings, type Source } from '../../contracts/repo.ts';
import { Refusal, WORDS } from '../../outbox/wording.ts';
import { fromJson } from '../../store/json.ts';
import type { Db } from '../../store/schema.ts';
import { withoutPassword } from '../../workspaces/git.ts';
import { type Repos, reposMeant } from '../../workspaces/repos.ts';
import { addressesOf, sourceOf } from '../../workspaces/source.ts';
import { Parked } from '../asks/asks.ts';
import type { Run } from '../runs.ts';
import { requestsOf } from '../steering.ts';

const MOST_OFFERED = 8;

export class Sources {
  constructor(
    private readonly db: Db,
    private readonly repos: Repos,
    private readonly home: string,
  ) {}

  /** Throws `Parked` where the person must say which. A task that starts over keeps to what it had. */
  async repoFor(run: Run, { id }: Card): Promise<Repo | undefined> {
    const { folder, source } = run;
    if (source?.kind === 'empty') return undefined;

    const all = await this.repos.all(this.db);
    if (folder) return all.find(({ path }) => expandPath(path) === folder) ?? repoAt(folder);

    const open = all.filter(({ experts }) => experts.includes(id));
    if (source?.kind !== 'clone') return this.meantBy(run, open);

    const same = open.find(({ name }) => name === source.name);
    if (!same) throw new Refusal((w) => w.repo.unknown(source.name));
    return same;
  }

  async open(
    repo: Repo | undefined,
    { task, folder, source: lost }: Run,
    card: Card,
    signal: AbortSignal,
  ): Promise<Source> {
    if (!repo) return { kind: 'empty' };

    const source = await sourceOf(repo, { task, from: folder ? 'local' : 'latest', home: this.home, signal });
    if (source.kind === 'clone' && lost?.kind === 'clone')
      return { ...source, branch: lost.branch, resumes: true };

    return source.kind === 'shared' && card.permissions.adviceOnly ? { ...source, kind: 'copy' } : source;
  }

  /** The stored source with the credential that its repository has now, if that is still for the same address. */
  async withCredential(run: Run, card: Card, signal: AbortSignal): Promise<Source | undefined> {
    const { source } = run;
    if (source?.kind !== 'clone' || !source.lacksCredential) return source;

    const repo = await this.repoFor(run, card);
    const now = repo && (await addressesOf(repo, this.home, signal));
    const whole = (stored: string, known = '') => (withoutPassword(known) === stored ? known : stored);

    return {
      ...source,
      path: whole(source.path, now?.path),
      remote: source.remote && whole(source.remote, now?.remote),
    };
  }

  private async meantBy(run: Run, open: Repo[]): Promise<Repo | undefined> {
    const { origin, brief } = run;
    if (open.length === 0) return undefined;

    const w = WORDS[origin.language].repo;
    const said = await requestsOf(this.db, run);
    if (said.includes(w.none)) return undefined;

    const meant = reposMeant(open, [brief.background, brief.goal, ...said], origin.address?.chat);
    if (meant.length <= 1) return meant[0];

    // The steps of a plan ask only once.
    const others = await this.db
      .selectFrom('tasks')
      .select('source')
      .where('root_id', '=', run.root)
      .execute();
    const taken = others
      .flatMap(({ source }) => (source ? fromJson(source) : []))
      .find(({ kind }) => kind === 'clone');
    const same = meant.find(({ name }) => taken?.kind === 'clone' && taken.name === name);
    if (same) return same;

    const options = [...meant.slice(0, MOST_OFFERED).map(({ name }) => name), w.none];
    throw new Parked({ for: 'answer', question: w.which, options });
  }
}

/** The store goes into backups, and is shared with other workers. */
export function withoutCredential(source: Source): Source {
  if (source.kind !== 'clone') return source;

  const [path, remote] = [withoutPassword(source.path), source.remote && withoutPassword(source.remote)];
  return path === source.path && remote === source.remote
    ? source
    : { ...source, path, remote, lacksCredential: true };
}

function repoAt(path: string): Repo {
  return { ...repoSettings.parse({ path }), name: basename(path) };
}
