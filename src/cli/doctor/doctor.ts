// `skillmoe doctor`: runs every check, and shows each result as soon as those before it are in.

import { styleText } from 'node:util';
import { pino } from 'pino';
import { openCore } from '../../app/core.ts';
import type { Setting } from '../../app/gateway.ts';
import { redactor } from '../../config/secrets.ts';
import { type Language, messageOf } from '../../contracts/text.ts';
import { WORDS } from '../../outbox/wording.ts';
import { EXIT, printJson } from '../output.ts';
import { loadSetting, terminalLanguage } from '../setting.ts';
import { fail, type Patient, passed, type Result } from './check.ts';
import { isServed } from './gateway.ts';
import { borrowedLine, ownLine } from './line.ts';
import { checkLive, failureToConnect } from './live.ts';
import { CHAT_PLATFORMS, type ChatPlatform } from './platforms.ts';
import { CHECKS } from './table.ts';

interface Options {
  live?: boolean;
  wait: number;
  json?: boolean;
}

export type Row = Result & { check: string };

const MARKS = { ok: ['green', 'ok  '], warn: ['yellow', 'warn'], fail: ['red', 'FAIL'] } as const;
const NAME_WIDTH = 11;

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

/** Prints the rows, and sets the exit status. */
export async function report(
  rows: AsyncIterable<Row> | Row[],
  language: Language,
  { json }: Pick<Options, 'json'>,
): Promise<void> {
  const checks: Row[] = [];
  for await (const row of rows) {
    checks.push(row);
    if (!json) console.log(asText(row));
  }

  const counted = (wanted: Row['status']) => checks.filter(({ status }) => status === wanted).length;
  if (json) printJson({ ok: passed(checks), checks });
  else console.log(`\n${WORDS[language].doctor.summary(counted('fail'), counted('warn'))}`);

  if (!passed(checks)) process.exitCode = EXIT.failed;
}

function asText({ check, status, message }: Row): string {
  const [colour, mark] = MARKS[status];
  const shown = process.stdout.isTTY && !process.env.NO_COLOR ? styleText(colour, mark) : mark;
  const lines = message.split('\n').map((line) => line.replace(/\p{Cc}/gu, ''));

  return `${shown}  ${check.padEnd(NAME_WIDTH)}${lines.join(`\n${' '.repeat(mark.length + 2 + NAME_WIDTH)}`)}`;
}
