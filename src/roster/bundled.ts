import { productPath } from '../config/product.ts';
import type { Lifecycle } from './lifecycle.ts';
import { packsIn } from './source.ts';

/** Brings the experts that ship with the product up to date in the store. */
export async function installBundled(lifecycle: Lifecycle): Promise<void> {
  for await (const found of packsIn(productPath('experts'))) {
    if ('problem' in found)
      throw new Error(`A bundled expert is damaged; reinstall SkillMoE. ${found.problem}`);
    await lifecycle.bundle(found.pack);
  }
}
