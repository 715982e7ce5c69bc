import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Lifecycle } from './lifecycle.ts';
import { packsIn } from './source.ts';

/** Brings the experts that ship with the product up to date in the store. */
export async function installBundled(lifecycle: Lifecycle): Promise<void> {
  for await (const found of packsIn(productPath('experts'))) {
    if ('problem' in found) throw new Error(`A bundled expert is damaged; reinstall SkillMoE. ${found.problem}`);
    await lifecycle.bundle(found.pack);
  }
}

/** A path beside `package.json`, whether this file runs from the source tree or from the build. */
export function productPath(name: string): string {
  const root = new URL('../../', import.meta.url);
  return fileURLToPath(new URL(existsSync(new URL('package.json', root)) ? name : `../${name}`, root));
}
