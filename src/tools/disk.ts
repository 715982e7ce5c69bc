// Reading and writing at a place that has been checked already.

import { constants, mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Place } from './folders.ts';
import { LARGEST_FILE_BYTES } from './parsing/jobs.ts';

/** In case the file has become a link or a pipe since it was checked. */
const WARY = constants.O_NOFOLLOW | constants.O_NONBLOCK;

const MOST_VISITED = 20_000;
const PASSED_OVER = /^(\.git|node_modules)$/;

export async function readBytes(real: string, name: string): Promise<Buffer> {
  const info = await stat(real).catch(() => undefined);

  if (info?.isDirectory()) throw new Error(`${name} is a folder. Use list_files`);
  if (!info?.isFile()) throw new Error(`There is no file ${name}`);
  if (info.size > LARGEST_FILE_BYTES) throw new Error(`${name} is too large to read: ${info.size} bytes`);

  return readFile(real, { flag: constants.O_RDONLY | WARY });
}

export async function writeBytes(real: string, name: string, bytes: Uint8Array): Promise<void> {
  const existing = await stat(real).catch(() => undefined);
  if (existing && !existing.isFile()) throw new Error(`${name} is not a regular file`);

  await mkdir(dirname(real), { recursive: true });
  await writeFile(real, bytes, { flag: constants.O_WRONLY | constants.O_CREAT | constants.O_TRUNC | WARY });
}

/** The files under a folder, the shallowest first. It follows no link, and gives up on a tree that is too large. */
export async function walk(
  { real, shows }: Place,
  name: string,
): Promise<{ files: string[]; whole: boolean }> {
  const info = await stat(real).catch(() => undefined);
  if (!info?.isDirectory()) throw new Error(`There is no folder ${name}`);

  const files: string[] = [];
  const folders = [''];

  for (const folder of folders) {
    const entries = await readdir(join(real, folder), { withFileTypes: true }).catch((error) => {
      if (folder === '') throw error;
      return [];
    });

    for (const entry of entries) {
      if (files.length + folders.length > MOST_VISITED) return { files, whole: false };

      const path = join(folder, entry.name);
      if (PASSED_OVER.test(entry.name) || !shows(join(real, path))) continue;

      if (entry.isFile()) files.push(path);
      if (entry.isDirectory()) folders.push(path);
    }
  }
  return { files, whole: true };
}
