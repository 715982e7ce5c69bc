// Decides where each entry of an archive lands. It does no I/O, and no link is ever made.

import { posix } from 'node:path';
import { Refusal } from '../../outbox/wording.ts';
import type { Meter } from './allowance.ts';
import { type Entry, shown } from './entry.ts';

const CLUTTER = /^(__MACOSX|\.DS_Store|\._.*)$/;
const ABSOLUTE = /^(\/|[a-z]:\/)/i;
const LONGEST = { part: 255, path: 768 };
const MOST_HOPS = 8;

export class Layout {
  private readonly sizes = new Map<string, number>();
  /** Each folder, with the files at any depth in it. */
  private readonly folders = new Map<string, string[]>();
  private readonly links = new Map<string, string>();

  constructor(
    private readonly archive: string,
    private readonly meter: Meter,
    private readonly depth: number,
  ) {}

  /** The path to write an entry to, if it is a file to keep. Of two with one name the later stays, as with tar. */
  place(entry: Entry): string | undefined {
    this.meter.spend(1, entry.size);

    const name = tidy(entry.name);
    if (ABSOLUTE.test(name) || name.split('/').includes('..')) throw this.refusal('escapes', entry.name);

    const path = posix.join('.', name, '.');
    if (path === '.' || path.split('/').some((part) => CLUTTER.test(part))) return undefined;
    this.checkName(path);

    if (entry.kind === 'symlink' || entry.kind === 'hardlink') this.addLink(path, entry);
    if (entry.kind !== 'file') return undefined;

    this.addFile(path, entry.size);
    return path;
  }

  /** What stands in for the links. One that dangles, loops or points at a folder around it is skipped. */
  copies(): { from: string; to: string }[] {
    const wanted: { from: string; to: string }[] = [];

    for (const link of this.links.keys()) {
      const target = this.follow(link);
      if (this.isTaken(link) || link.startsWith(`${target}/`)) continue;

      for (const from of this.sizes.has(target) ? [target] : (this.folders.get(target) ?? [])) {
        this.meter.spend(1, this.sizes.get(from) ?? 0);
        wanted.push({ from, to: link + from.slice(target.length) });
      }
    }

    for (const { to } of wanted) {
      this.checkName(to);
      this.addFile(to, 0);
    }
    return wanted;
  }

  private addFile(path: string, size: number): void {
    if (this.folders.has(path)) throw this.refusal('clash', path);

    const isNew = !this.sizes.has(path);
    this.sizes.set(path, size);
    if (!isNew) return;

    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) {
      if (this.sizes.has(folder)) throw this.refusal('clash', folder);

      // A folder costs as much to make as a file, whether or not the archive lists it.
      const files = this.folders.get(folder) ?? [];
      if (files.length === 0) this.meter.spend(1, 0);

      files.push(path);
      this.folders.set(folder, files);
    }
  }

  private addLink(path: string, { kind, target }: Entry): void {
    const base = kind === 'symlink' ? posix.dirname(path) : '.';
    const resolved = posix.join(base, tidy(target), '.');
    if (ABSOLUTE.test(tidy(target)) || resolved.split('/')[0] === '..')
      throw this.refusal('linkEscapes', path);

    this.links.set(path, resolved);
  }

  private follow(link: string): string {
    let path = link;
    for (let hop = 0; hop < MOST_HOPS; hop++) path = this.links.get(path) ?? path;
    return path;
  }

  private isTaken(path: string): boolean {
    return this.sizes.has(path) || this.folders.has(path);
  }

  private checkName(path: string): void {
    const parts = path.split('/');
    if (parts.length > this.depth) {
      throw new Refusal((w) => w.source.tooDeep(this.archive, shown(path), this.depth));
    }

    const isLong = parts.some((part) => Buffer.byteLength(part) > LONGEST.part);
    if (isLong || Buffer.byteLength(path) > LONGEST.path || path.includes('\0')) {
      throw this.refusal('badName', path);
    }
  }

  private refusal(cause: 'escapes' | 'linkEscapes' | 'clash' | 'badName', entry: string): Refusal {
    return new Refusal((w) => w.source[cause](this.archive, shown(entry)));
  }
}

/** Windows writes backslashes, and macOS decomposes accents. */
function tidy(name: string): string {
  return name.replaceAll('\\', '/').normalize('NFC');
}
