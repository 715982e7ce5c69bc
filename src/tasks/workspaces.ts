// A task's folder on disk, and the copy of it from before its latest run, which `undo` goes back to.

import { constants, existsSync } from 'node:fs';
import { cp, mkdir, readdir, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../outbox/wording.ts';
import { getBlob } from '../store/blobs.ts';
import type { Db } from '../store/schema.ts';
import { filesUnder } from '../tools/confine.ts';
import { inputFiles, type Run } from './runs.ts';
import { isOpen } from './states.ts';

export class Workspaces {
  constructor(
    private readonly db: Db,
    private readonly root: string,
  ) {}

  /** Makes the workspace ready for a run, and returns its path. A resumed run finds it as it was left. */
  async prepare(run: Run): Promise<string> {
    const { home, workspace, before } = this.paths(run);
    await mkdir(home, { recursive: true });

    if (!existsSync(workspace)) await (run.folder ? copy(run.folder, workspace) : mkdir(workspace));
    await this.placeInputs(run);

    if (!existsSync(before)) {
      const stale = (await readdir(home)).filter((name) => name.startsWith('before-'));
      for (const name of stale) await rm(join(home, name), { recursive: true, force: true });
      await copy(workspace, before);
    }
    return realpath(workspace);
  }

  executorHome(run: Run): string {
    return join(this.paths(run).home, 'executor');
  }

  async placeInputs(run: Run): Promise<void> {
    for (const { name, hash } of await inputFiles(this.db, run.task)) {
      const path = join(this.paths(run).workspace, name);
      if (!existsSync(path)) await writeFile(path, await getBlob(this.db, hash), { flag: 'wx' });
    }
  }

  /** The files that the run has added, changed or removed. */
  async changes(run: Run): Promise<string[]> {
    const { workspace, before } = this.paths(run);
    if (!existsSync(before)) return [];

    const changed: string[] = [];
    for (const path of new Set([...(await filesUnder(before)), ...(await filesUnder(workspace))])) {
      if (!(await areSame(join(before, path), join(workspace, path)))) changed.push(path);
    }
    return changed;
  }

  /** Those of its changes that left a file. */
  async written(run: Run): Promise<string[]> {
    return (await this.changes(run)).filter((path) => existsSync(join(this.paths(run).workspace, path)));
  }

  /** Puts the workspace back as it was before the run, and returns the files that this changed. */
  async undo(run: Run): Promise<string[]> {
    if (isOpen(run.state)) throw new Refusal((w) => w.task.stillOpen(run.task));

    const changed = await this.changes(run);
    if (changed.length === 0) throw new Refusal((w) => w.task.nothingToUndo(run.task));

    const { workspace, before } = this.paths(run);
    await copy(before, workspace);
    return changed;
  }

  /** To the person, a run and its reworks are one, and are undone together. */
  private paths({ task, number, reworks }: Run) {
    const home = join(this.root, String(task));
    return { home, workspace: join(home, 'workspace'), before: join(home, `before-${number - reworks}`) };
  }
}

/** Replaces `to`, which is never seen half copied. */
async function copy(from: string, to: string): Promise<void> {
  const draft = `${to}.draft`;
  await rm(draft, { recursive: true, force: true });

  await cp(from, draft, {
    recursive: true,
    verbatimSymlinks: true,
    preserveTimestamps: true,
    mode: constants.COPYFILE_FICLONE,
    filter: async (path) => {
      const info = await stat(path).catch(() => undefined);
      return !info || info.isFile() || info.isDirectory();
    },
  });

  await rm(to, { recursive: true, force: true });
  await rename(draft, to);
}

async function areSame(a: string, b: string): Promise<boolean> {
  try {
    if ((await stat(a)).size !== (await stat(b)).size) return false;
    return (await readFile(a)).equals(await readFile(b));
  } catch {
    return false;
  }
}
