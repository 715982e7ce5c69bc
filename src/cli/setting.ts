import type { Core } from '../app/core.ts';
import { type Home, openHome } from '../config/home.ts';
import { loadConfig } from '../config/load.ts';
import { createLog } from '../config/log.ts';
import type { Setting } from '../config/setting.ts';
import type { Language } from '../contracts/text.ts';

/** Reads the home and its configuration. A chat keeps the terminal to itself, so its log goes to a file. */
export function loadSetting({ logToFile = false } = {}): Setting {
  const home = homeFolder();
  const config = loadConfig(home, process.env);

  return {
    home,
    config,
    log: createLog(config, logToFile ? home.log : undefined),
    language: config.language ?? terminalLanguage(),
  };
}

export function homeFolder(): Home {
  return openHome(process.env.SKILLMOE_HOME || undefined);
}

export function terminalLanguage(): Language {
  const { LC_ALL, LANG } = process.env;
  return (LC_ALL || LANG)?.startsWith('zh') ? 'zh' : 'en';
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
