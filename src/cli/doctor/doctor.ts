// `skillmoe doctor`: runs every check, and shows each result as soon as those before it are in.

import { pino } from 'pino';
import { openCore } from '../../app/core.ts';
import { redactor } from '../../config/secrets.ts';
import type { Setting } from '../../config/setting.ts';
import { messageOf } from '../../contracts/text.ts';
import { WORDS } from '../../outbox/wording.ts';
import { loadSetting, terminalLanguage } from '../setting.ts';
import { fail, type Patient, passed, type Result } from './check.ts';
import { isServed } from './gateway.ts';
import { borrowedLine, ownLine } from './line.ts';
import { checkLive, failureToConnect } from './live.ts';
import { CHAT_PLATFORMS, type ChatPlatform } from './platforms.ts';
import { type Row, report } from './report.ts';
import { CHECKS } from './table.ts';

interface Options {
  live?: boolean;
  wait: number;
  json?: boolean;
}

export async function doctor(options: Options): Promise<void> {
  let setting: Setting;
  try {
    setting = { ...loadSetting(), log: pino({ level: 'silent' }) };
  } catch (error) {
    const language = terminalLanguage();
    const mistake = fail(WORDS[language].doctor.config.mistaken(messageOf(error)));
    return report([{ check: 'config', ...mistake }], language, options);
  }

  const { home, config, log, language } = setting;
  const core = await openCore(home, config, log).catch((error) => new Error(messageOf(error)));
  try {
    await report(examine({ ...setting, core, w: WORDS[language] }, options), language, options);
  } finally {
    if (!(core instanceof Error)) await core.store.close();
  }
}

async function* examine(patient: Patient, { live, wait }: Options): AsyncGenerator<Row> {
  const { config, w } = patient;
  const redact = redactor(config);

  async function rowsOf(check: string, pending: Promise<Result[]>): Promise<Row[]> {
    const results = await pending.catch((error) => [fail(w.doctor.broke(messageOf(error)))]);
    return results.map(({ status, message }) => ({ check, status, message: redact(message) }));
  }

  const started = new Map(
    Object.entries(CHECKS).map(([name, check]) => [name, rowsOf(name, check(patient))]),
  );
  for (const rows of started.values()) yield* await rows;

  for (const platform of CHAT_PLATFORMS.filter((name) => live && config[name])) {
    const isSound = passed((await started.get(platform)) ?? []);
    if (isSound) yield* await rowsOf(platform, tryLive(platform, wait, patient));
  }
}

async function tryLive(platform: ChatPlatform, seconds: number, patient: Patient): Promise<Result[]> {
  const { home, core, w } = patient;
  if (core instanceof Error) return [];

  const line = await (isServed(home)
    ? borrowedLine(platform, patient, core.store.db)
    : ownLine(platform, patient));
  try {
    return [(await failureToConnect(line, w)) ?? (await checkLive(line, seconds, console.error, w))];
  } finally {
    await line.close();
  }
}
