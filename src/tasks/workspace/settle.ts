// Before a run works, its task gets a source and a worker. Both stay, unless the workspace is lost.

import type { Repo } from '../../contracts/repo.ts';
import { Refusal, WORDS } from '../../outbox/wording.ts';
import type { Version } from '../../roster/version.ts';
import { toJson } from '../../store/json.ts';
import type { Tx } from '../../store/schema.ts';
import type { Crew } from '../crew/crew.ts';
import { hasBegun } from '../ledger/ledger.ts';
import type { Lease } from '../runner/lease.ts';
import { PutBack } from '../runner/put-back.ts';
import type { Run } from '../runs.ts';
import type { Tasks } from '../tasks.ts';
import { lockFolder } from './folder-lock.ts';
import { type Sources, withoutCredential } from './sources.ts';
import { startOver } from './start-over.ts';
import type { Workspaces } from './workspaces.ts';

interface Parts {
  crew: Crew;
  sources: Sources;
  workspaces: Workspaces;
  tasks: Tasks;
}

/** For a moment, two workers may each think that a run is the other's. */
const PASS_ON_MS = 50;
const WAIT_FOR_WORKER_MS = 5000;

/** The run, with its source. Throws `Parked` where the person must say which, and `PutBack`. */
export async function settle(parts: Parts, lease: Lease, expert: Version, signal: AbortSignal): Promise<Run> {
  const { crew, sources, workspaces, tasks } = parts;
  const { run } = lease;
  if (run.shortcut) return run;
  if (run.source && workspaces.isHere(run))
    return holdingFolder(lease, { ...run, source: await sources.withCredential(run, expert.card, signal) });

  const repo = await sources.repoFor(run, expert.card);
  await claimPlace(crew, run, expert, repo);

  const source = await sources.open(repo, run, expert.card, signal);
  const settled = { ...run, source, worker: crew.workerId };
  await workspaces.renew(settled);

  const startsOver = await lease.write(async (tx, now) => {
    await store(tx, settled);
    if (!run.source || (run.number === 1 && !(await hasBegun(tx, run)))) return false;

    await startOver(tx, now);
    if (!run.origin.unattended?.quiet)
      await tasks.notify(tx, now, WORDS[run.origin.language].crew.startsOver(run));
    return true;
  });

  // It is no longer the run that the lease began with.
  if (startsOver) throw new PutBack({ retryInMs: 0, label: crew.self.id });
  return holdingFolder(lease, settled);
}

async function claimPlace(crew: Crew, run: Run, expert: Version, repo: Repo | undefined): Promise<void> {
  const place = await crew.placeFor(run, expert, repo);

  if (place === 'wait') throw new PutBack({ retryInMs: WAIT_FOR_WORKER_MS }, (w) => w.crew.waiting);
  if (place === 'nowhere')
    throw new Refusal((w) => (run.host ? w.crew.noFolder(run.host) : w.crew.noRepo(repo?.name ?? '')));
  if (place.at !== crew.self.id) throw new PutBack({ retryInMs: PASS_ON_MS, label: place.at });
}

async function store(tx: Tx, { task, source, worker }: Run): Promise<void> {
  await tx
    .updateTable('tasks')
    .set({ source: source && toJson(withoutCredential(source)), worker })
    .where('id', '=', task)
    .execute();
}

async function holdingFolder(lease: Lease, run: Run): Promise<Run> {
  const { source } = run;
  if (source?.kind === 'shared') await lease.writeAlone((tx) => lockFolder(tx, run, source.path));
  return run;
}
