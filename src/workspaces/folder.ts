// A workspace that is a plain folder, and the copy of it from before the latest request, which `undo` goes back to.

import { constants, existsSync } from 'node:fs';
import { cp, lstat, mkdir, readdir, readFile, rename, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { CloneSource, Source } from '../contracts/repo.ts';
import { Refusal } from '../outbox/wording.ts';
import { confine, filesUnder } from '../tools/confine.ts';
import { DISPLACED, type Place, type Undone, type Workspace } from './workspace.ts';

/** A stopped program takes a moment to die. */
const LAST_WRITE_MS = 1000;

export class Folder implements Workspace {
  readonly path: string;
  private readonly before: string;
  /** Lists what the run had changed when it left. A crash leaves none. */
  private readonly ownChanges: string;

  constructor(
    private readonly source: Exclude<Source, CloneSource>,
    private readonly place: Place,
  ) {
    this.path = source.kind === 'shared' ? source.path : join(place.home, 'workspace');
    this.before = join(place.home, `before-${place.request}`);
    this.ownChanges = join(place.home, `changed-${place.request}`);
  }

  async create(): Promise<void> {
    const { source, path } = this;
    if (existsSync(path)) return;

    if (source.kind === 'shared') throw new Refusal((w) => w.task.noFolder(path));
    await (source.kind === 'empty' ? mkdir(path) : copy(source.path, path));
  }

  /** A note of each name that was free tells the attachment, later on, from a file that the folder had. */
  async placeFor(name: string): Promise<string> {
    const [path, note] = [join(this.path, name), join(this.place.home, 'placed', name)];
    if (this.source.kind === 'empty' || existsSync(note)) return path;
    if (existsSync(path)) return confine(this.path, join(DISPLACED, name));

    await mkdir(note, { recursive: true });
    return path;
  }

  async remember(): Promise<void> {
    await rm(this.ownChanges, { force: true });
    if (existsSync(this.before)) return;

    const stale = (await readdir(this.place.home)).filter((name) => name.startsWith('before-'));
    for (const name of stale) await rm(join(this.place.home, name), { recursive: true, force: true });
    // Most workspaces begin empty, and a copy of nothing still takes a dozen calls.
    await ((await readdir(this.path)).length > 0 ? copy(this.path, this.before) : mkdir(this.before));
  }

  async changes(): Promise<string[]> {
    const { path, before } = this;
    if (!existsSync(before)) return [];

    const changed: string[] = [];
    for (const name of new Set([...(await filesUnder(before)), ...(await filesUnder(path))])) {
      if (!(await areSame(join(before, name), join(path, name)))) changed.push(name);
    }
    return changed;
  }

  /** A file that someone deletes later leaves no time behind to tell it from the run's own deletions. */
  async leave(): Promise<void> {
    await writeFile(this.ownChanges, (await this.changes()).join('\0'));
  }

  async undo(endedAt: number): Promise<Undone> {
    const changed = await this.changes();
    if (this.source.kind === 'shared') return this.undoEach(changed, endedAt + LAST_WRITE_MS);

    if (changed.length > 0) await copy(this.before, this.path);
    return { restored: changed, left: [] };
  }

  /** Other people use a shared folder too, so what was written after the run is not the run's to take back. */
  private async undoEach(changed: string[], until: number): Promise<Undone> {
    const undone: Undone = { restored: [], left: [] };
    const own = existsSync(this.ownChanges)
      ? (await readFile(this.ownChanges, 'utf8')).split('\0')
      : undefined;

    for (const name of changed.filter((name) => own?.includes(name) ?? true)) {
      const folder = await confine(this.path, dirname(name)).catch(() => undefined);
      const [old, file] = [join(this.before, name), join(this.path, name)];
      const info = await lstat(file).catch(() => undefined);

      if (!folder || (info && (info.isDirectory() || info.ctimeMs > until))) {
        undone.left.push(name);
        continue;
      }
      await rm(file, { force: true });
      if (existsSync(old)) await cp(old, file, { preserveTimestamps: true });
      else await this.dropIfEmpty(dirname(name));
      undone.restored.push(name);
    }
    return undone;
  }

  private async dropIfEmpty(folder: string): Promise<void> {
    if (existsSync(join(this.before, folder))) return;

    await rmdir(join(this.path, folder)).catch(() => undefined);
    await this.dropIfEmpty(dirname(folder));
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
