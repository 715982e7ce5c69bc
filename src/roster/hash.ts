import { createHash } from 'node:crypto';
import type { PackFile } from './pack.ts';

/** Of the id, and of every file's path and content. */
export function hashOf(id: string, files: PackFile[]): string {
  const hash = createHash('sha256').update(`${id}\0`);

  for (const { path, bytes, executable } of files.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    hash.update(`${path}\0${Number(executable)}\0${bytes.length}\0`).update(bytes);
  }
  return hash.digest('hex');
}
