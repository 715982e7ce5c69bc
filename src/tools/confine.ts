import { lstat, readdir, realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';

/** The real place of `path` inside `root`. Throws if it lies outside, by `..` or by a symbolic link. */
export async function confine(root: string, path: string): Promise<string> {
  const realRoot = await realpath(root);
  const place = await realPlace(resolve(realRoot, path));

  if (place && isWithin(realRoot, place)) return place;
  throw new Error(`${path} is outside the workspace. Use a relative path inside it`);
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Resolves the part of a path that exists. A link that leads nowhere has no place: a write would follow it. */
export async function realPlace(path: string): Promise<string | undefined> {
  if (await lstat(path).catch(() => undefined)) return realpath(path).catch(() => undefined);

  const parent = await realPlace(dirname(path));
  return parent && join(parent, basename(path));
}

/** The relative paths of the regular files under a folder, sorted. Links are not followed. */
export async function filesUnder(
  root: string,
  skip: (name: string) => boolean = () => false,
): Promise<string[]> {
  const paths: string[] = [];

  for (const entry of await readdir(root, { withFileTypes: true })) {
    if (skip(entry.name)) continue;
    if (entry.isFile()) paths.push(entry.name);
    if (!entry.isDirectory()) continue;

    for (const path of await filesUnder(join(root, entry.name), skip)) paths.push(`${entry.name}/${path}`);
  }
  return paths.sort();
}
