// Settles what a task works on: the folder that its caller gave, a repository that is open to its expert, or nothing.

import { basename } from 'node:path';
import { expandPath } from '../config/home.ts';
import type { Card } from '../contracts/expert.ts';
import { type Repo, repoSettings, type Source } from '../contracts/repo.ts';
import { WORDS } from '../outbox/wording.ts';
import { fromJson, toJson } from '../store/json.ts';
import type { Db } from '../store/schema.ts';
import { type Repos, reposMeant } from '../workspaces/repos.ts';
import { sourceOf } from '../workspaces/source.ts';
import { Parked } from './asks.ts';
import { lockFolder } from './folder-lock.ts';
import type { Lease } from './lease.ts';
import type { Run } from './runs.ts';
import { requestsOf } from './steering.ts';

const MOST_OFFERED = 8;

export class Sources {
  constructor(
    private readonly db: Db,
    private readonly repos: Repos,
    private readonly home: string,
  ) {}

  /** The run, with its source. Throws `Parked` where the person must say which, and `FolderInUse`. */
  async settle(lease: Lease, card: Card, signal: AbortSignal): Promise<Run> {
    const { run } = lease;
    if (run.step) return run;

    const source = run.source ?? (await this.find(run, card, signal));
    if (run.source && source.kind !== 'shared') return run;

    await lease.write(async (tx) => {
      if (source.kind === 'shared') await lockFolder(tx, run, source.path);
      await tx
        .updateTable('tasks')
        .set({ source: toJson(source) })
        .where('id', '=', run.task)
        .execute();
    });
    return { ...run, source };
  }

  private async find(run: Run, { id, permissions }: Card, signal: AbortSignal): Promise<Source> {
    const { task, folder } = run;
    const all = await this.repos.all(this.db);

    const repo = folder
      ? (all.find(({ path }) => expandPath(path) === folder) ?? repoAt(folder))
      : await this.meantBy(
          run,
          all.filter(({ experts }) => experts.includes(id)),
        );
    if (!repo) return { kind: 'empty' };

    const source = await sourceOf(repo, { task, from: folder ? 'local' : 'latest', home: this.home, signal });
    return source.kind === 'shared' && permissions.adviceOnly ? { ...source, kind: 'copy' } : source;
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

function repoAt(path: string): Repo {
  return { ...repoSettings.parse({ path }), name: basename(path) };
}
