// Reads a pack's files from disk, within limits. A link counts as its target, if that is inside the source.

import { lstat, readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, posix, relative } from 'node:path';
import { InputError } from '../../config/yaml.ts';
import type { Finding } from '../../contracts/expert.ts';
import { MEGABYTE } from '../../contracts/units.ts';
import type { PackFile } from '../pack.ts';
import { finding } from './contents.ts';
import { isPrivate, privateNote } from './private.ts';

const LARGEST_MEGABYTES = 50;
const MOST_ENTRIES = 5000;
const CLUTTER = /^(\.git|\.DS_Store|__MACOSX|node_modules|__pycache__|\.venv|Thumbs\.db|\._.*)$/;

export async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder)).filter((name) => !CLUTTER.test(name)).sort();
}

export function isInside(root: string, path: string): boolean {
  return relative(root, path).split('/')[0] !== '..';
}

/** Gathers one pack. Its limits hold for all that is added, unpacked children included. */
export class Gathering {
  readonly files: PackFile[] = [];
  private readonly noted: Finding[] = [];
  private readonly withheld: string[] = [];
  private bytes = 0;
  private entries = 0;

  constructor(
    private readonly label: string,
    private readonly isHome = false,
  ) {}

  get findings(): Finding[] {
    return [...this.noted, ...privateNote(this.withheld)];
  }

  note(found: Finding): void {
    this.noted.push(found);
  }

  /** Adds a file or a whole folder as `path`. `root` is the real path that no link may leave. */
  async add(place: string, path: string, root: string, above: string[] = []): Promise<void> {
    if (++this.entries > MOST_ENTRIES) throw this.tooLarge(`${MOST_ENTRIES} files`);

    const real = await this.resolve(place, path, root, above);
    if (!real) return;

    const info = await stat(real);
    if (info.isDirectory()) {
      for (const name of await namesIn(real)) {
        await this.add(join(real, name), posix.join(path, name), root, [...above, real]);
      }
    }
    if (!info.isFile()) return;

    this.bytes += info.size;
    if (this.bytes > LARGEST_MEGABYTES * MEGABYTE) throw this.tooLarge(`${LARGEST_MEGABYTES} MB`);
    this.files.push({ path, bytes: await readFile(real), executable: (info.mode & 0o100) !== 0 });
  }

  /** The real path to read, unless it has to be left out. */
  private async resolve(
    place: string,
    path: string,
    root: string,
    above: string[],
  ): Promise<string | undefined> {
    if (isPrivate(path, this.isHome)) return void this.withheld.push(path);
    if (above.length > 0 && !(await lstat(place)).isSymbolicLink()) return place;

    const real = await realpath(place).catch(() => undefined);
    const kind = { check: 'source', file: path } as const;

    if (!real || above.some((folder) => isInside(real, folder))) {
      this.note(finding({ ...kind, rule: 'broken-link', level: 'note' }, (w) => w.format.linkBroken(path)));
    } else if (!isInside(root, real)) {
      this.note(finding({ ...kind, rule: 'link-leaves', level: 'review' }, (w) => w.format.linkLeaves(path)));
    } else if (real !== place && this.hidesPrivate(relative(root, real))) {
      this.withheld.push(path);
    } else {
      return real;
    }
    return undefined;
  }

  /** A link must not bring in a private file under another name, from this pack or its neighbour. */
  private hidesPrivate(target: string): boolean {
    const parts = target.split('/');
    const tails = parts.map((_, index) => parts.slice(index).join('/'));

    return parts.includes('.git') || tails.some((tail) => isPrivate(tail, true) || tail === 'config.yaml');
  }

  private tooLarge(limit: string): InputError {
    return new InputError(`${this.label}: a pack may hold ${limit}. Move out what it does not need`);
  }
}
