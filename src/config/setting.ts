import type { Logger } from 'pino';
import type { Config } from '../contracts/config.ts';
import type { Language } from '../contracts/text.ts';
import type { Home } from './home.ts';

/** What every command starts from. */
export interface Setting {
  home: Home;
  config: Config;
  log: Logger;
  /** The operator's. */
  language: Language;
}
