import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { productPath } from '../config/product.ts';
import { hashOf } from './hash.ts';
import type { Lifecycle } from './lifecycle.ts';
import type { PackFile } from './pack.ts';
import type { Roster } from './roster.ts';

/** Brings the experts that ship with the product up to date in the store. Only those that differ are parsed. */
export async function installBundled(roster: Roster, lifecycle: Lifecycle): Promise<void> {
  const root = productPath('experts');

  for (const entry of readdirSync(root, { withFileTypes: true })) {
    const folder = join(root, entry.name);
    if (!entry.isDirectory() || roster.get(entry.name)?.hash === hashOf(entry.name, filesIn(folder)))
      continue;

    const { packsIn } = await import('./source.ts');
    for await (const found of packsIn(folder)) {
      if ('problem' in found)
        throw new Error(`A bundled expert is damaged; reinstall SkillMoE. ${found.problem}`);
      await lifecycle.bundle(found.pack);
    }
  }
}

function filesIn(folder: string): PackFile[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).flatMap((path) => {
    const info = statSync(join(folder, path));
    if (!info.isFile()) return [];

    return { path, bytes: readFileSync(join(folder, path)), executable: (info.mode & 0o100) !== 0 };
  });
}
