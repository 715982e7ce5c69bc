// Wires a core in a temporary home, for an evaluation.

import { openHome } from '../config/home.ts';
import type { Setting } from '../config/setting.ts';
import { detached } from '../eval/confine.ts';
import { copyRoster, withFolder } from '../eval/scratch.ts';
import { type Core, openCore } from './core.ts';

/** The configuration is handed over in memory, so that no key is written to the temporary folder. */
export function withScratch<T>(
  setting: Setting,
  { model, roster = true }: { model: boolean; roster?: boolean },
  work: (core: Core, scratch: Setting) => Promise<T>,
): Promise<T> {
  return withFolder(async (folder) => {
    const home = openHome(folder);
    const config = detached(setting.config, model);
    if (roster) await copyRoster(setting.home, setting.config.database, home.database);

    const core = await openCore(home, config, setting.log);
    try {
      return await work(core, { ...setting, home, config });
    } finally {
      await core.indexer.close();
      await core.store.close();
    }
  });
}
