import type { Core } from '../app/core.ts';
import type { Setting } from '../app/gateway.ts';
import { openHome } from '../config/home.ts';
import { loadConfig } from '../config/load.ts';
import { createLog } from '../config/log.ts';

/** Reads the home and its configuration. A chat keeps the terminal to itself, so its log goes to a file. */
export function loadSetting({ logToFile = false } = {}): Setting {
  const { SKILLMOE_HOME, LC_ALL, LANG } = process.env;
  const home = openHome(SKILLMOE_HOME || undefined);
  const config = loadConfig(home, process.env);

  return {
    home,
    config,
    log: createLog(config, logToFile ? home.log : undefined),
    language: config.language ?? ((LC_ALL || LANG)?.startsWith('zh') ? 'zh' : 'en'),
  };
}

/** For commands that work on the store itself, whether or not a gateway is running. */
export async function withCore(work: (core: Core, setting: Setting) => Promise<void>): Promise<void> {
  const setting = loadSetting();
  const { openCore } = await import('../app/core.ts');
  const core = await openCore(setting.home, setting.config, setting.log);

  try {
    await work(core, setting);
  } finally {
    await core.store.close();
  }
}
