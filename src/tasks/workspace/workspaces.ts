// Gives each run its task's workspace, with the attachments in it, and tells or takes back what the run changed.

import { existsSync } from 'node:fs';
import { lstat, mkdir, realpath, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { StoredFile } from '../../contracts/task.ts';
import { type Phrase, Refusal } from '../../outbox/wording.ts';
import { getBlob } from '../../store/blobs.ts';
import type { Worker } from '../../store/queue.ts';
import type { Db, Errand, Found } from '../../store/schema.ts';
import type { Sandbox } from '../../tools/sandbox.ts';
import { Clone } from '../../workspaces/clone.ts';
import { Folder } from '../../workspaces/folder.ts';
import { orNothing } from '../../workspaces/git.ts';
import type { Workspace } from '../../workspaces/workspace.ts';
import type { Crew } from '../crew/crew.ts';
import type { Errands } from '../crew/errands.ts';
import { workersOf } from '../family.ts';
import { earlierResults, inputFiles } from '../files.ts';
import { cutOffOutside, doneOutside } from '../ledger/deeds.ts';
import type { Run } from '../runs.ts';
import { isOpen } from '../states.ts';
import { holderOf } from './folder-lock.ts';

const NEVER = new AbortController().signal;

export class Workspaces {
  /** By task. A request sent right after `undo` must not begin in a workspace that is half restored. */
  private readonly undoing = new Map<number, Promise<unknown>>();

  constructor(
    private readonly db: Db,
    private readonly root: string,
    private readonly sandbox: Sandbox,
    private readonly crew: Crew,
    private readonly errands: Errands,
  ) {}

  /** Does what other processes ask about the workspaces that are here. */
  get worker(): Worker {
    return this.errands.worker((run, errand) =>
      errand === 'undo' ? this.inTurn(run, () => this.findHere(run, errand)) : this.findHere(run, errand),
    );
  }

  isHere(run: Run): boolean {
    return run.worker === this.crew.workerId && existsSync(this.homeOf(run));
  }

  /** Clears whatever this disk has under the task's number. A task that has had results finds them there again. */
  async renew(run: Run): Promise<void> {
    await rm(this.homeOf(run), { recursive: true, force: true, maxRetries: 10 });
    await mkdir(this.homeOf(run), { recursive: true });
    if (run.number === 1 || run.source?.kind !== 'empty') return;

    await this.of(run).create();
    await this.place(run, await earlierResults(this.db, run.task));
  }

  /** A resumed run finds it as it was left. */
  async prepare(run: Run, signal: AbortSignal): Promise<{ path: string; clone?: Clone }> {
    const workspace = this.of(run, signal);
    await Promise.allSettled([this.undoing.get(run.root)]);
    await mkdir(this.homeOf(run), { recursive: true });

    await workspace.create();
    await this.placeInputs(run);
    await workspace.remember();

    return {
      path: await realpath(workspace.path),
      clone: workspace instanceof Clone ? workspace : undefined,
    };
  }

  executorHome(run: Run): string {
    return join(this.homeOf(run), 'executor');
  }

  async placeInputs(run: Run): Promise<void> {
    await this.place(run, await inputFiles(this.db, run.task));
  }

  /** Nothing is overwritten. */
  private async place(run: Run, files: StoredFile[]): Promise<void> {
    const workspace = this.of(run);

    for (const { name, hash } of files) {
      const path = await workspace.placeFor(name);
      if (await lstat(path).catch(() => undefined)) continue;

      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, await getBlob(this.db, hash), { flag: 'wx' });
    }
  }

  /** For when the expert stops working. A folder that cannot be read just now is no reason to lose its report. */
  async leave(run: Run): Promise<void> {
    const workspace = this.of(run);
    if (run.source?.kind === 'shared' && workspace instanceof Folder)
      await workspace.leave().catch(() => undefined);
  }

  /** The files that the run has added or changed. */
  async written(run: Run): Promise<string[]> {
    return (await this.find(run, 'written')).files;
  }

  /** What a stop leaves changed. Nothing that is wrong with the workspace stands in a stop's way. */
  async changed(run: Run): Promise<Phrase> {
    const workers = await workersOf(this.db, run);
    const files = await gathered(
      workers,
      async (each) => (await this.find(each, 'changes').catch(() => undefined))?.files ?? [],
    );
    const deeds = await gathered(workers, (each) => doneOutside(this.db, each));

    return ({ task: w }) =>
      [files.length > 0 && w.changed(run.task, files), deeds.length > 0 && w.alreadyDone(deeds)]
        .filter(Boolean)
        .join(' ');
  }

  /** Puts the workspace back as it was before the run, and says what stays. */
  undo(run: Run): Promise<Phrase> {
    return this.inTurn(run, () => this.takeBack(run));
  }

  private async inTurn<T>({ root }: Run, undo: () => Promise<T>): Promise<T> {
    const undone = Promise.allSettled([this.undoing.get(root)]).then(undo);
    this.undoing.set(root, undone);

    try {
      return await undone;
    } finally {
      if (this.undoing.get(root) === undone) this.undoing.delete(root);
    }
  }

  private async takeBack(run: Run): Promise<Phrase> {
    const { task } = run;
    if (isOpen(run.state)) throw new Refusal((w) => w.task.stillOpen(task));

    const workers = (await workersOf(this.db, run)).reverse();
    for (const { source } of workers) {
      const holder = source?.kind === 'shared' && (await holderOf(this.db, source.path, task));
      if (holder) throw new Refusal((w) => w.repo.folderInUse(holder));
    }

    // A step whose worker is away does not hide what was taken back on the others.
    const refusals: Phrase[] = [];
    const undone = await gathered(workers, async (each) => {
      try {
        return [await this.find(each, 'undo')];
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        refusals.push(error.phrase);
        return [];
      }
    });
    const restored = undone.flatMap((each) => each.files);
    const left = undone.flatMap((each) => each.left ?? []);
    const deeds = await gathered(workers, (each) => doneOutside(this.db, each));
    const cutOff = await gathered(workers, (each) => cutOffOutside(this.db, each));

    const account: Phrase = (w) =>
      [
        restored.length > 0
          ? w.task.undone(task, restored)
          : refusals.length === 0 && w.task.nothingToUndo(task),
        ...refusals.map((refusal) => refusal(w)),
        left.length > 0 && w.task.changedSince(left),
        deeds.length > 0 && w.task.cannotUndo(deeds),
        cutOff.length > 0 && w.repo.mayBeDone(cutOff),
      ]
        .filter(Boolean)
        .join('\n\n');

    if (restored.length === 0) throw new Refusal(account);
    return account;
  }

  private find(run: Run, errand: Errand): Promise<Found> {
    return this.errands.isElsewhere(run) ? this.errands.send(run, errand) : this.findHere(run, errand);
  }

  private async findHere(run: Run, errand: Errand): Promise<Found> {
    const workspace = this.of(run);

    if (errand === 'undo') {
      const { restored, left } = await workspace.undo(run.endedAt ?? 0);
      return { files: restored, left };
    }
    const changed = (await workspace.changes().catch(orNothing)) ?? [];
    return {
      files: changed.filter((path) => errand === 'changes' || existsSync(join(workspace.path, path))),
    };
  }

  private of(run: Run, signal = NEVER): Workspace {
    const { source = { kind: 'empty' }, since } = run;
    const place = { home: this.homeOf(run), request: since };

    return source.kind === 'clone'
      ? new Clone(source, place, this.sandbox, signal)
      : new Folder(source, place);
  }

  private homeOf({ task }: Run): string {
    return join(this.root, String(task));
  }
}

/** One after another, since each may start git. */
async function gathered<T>(runs: Run[], from: (run: Run) => Promise<T[]>): Promise<T[]> {
  const all: T[] = [];
  for (const run of runs) all.push(...(await from(run)));
  return all;
}
