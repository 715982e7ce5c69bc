// `skillmoe backup` and `skillmoe restore`. Neither needs a configuration that loads, or a store of this version.

import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { databaseFrom } from '../config/database.ts';
import { expandPath, type Home } from '../config/home.ts';
import { loadConfig, readSources } from '../config/load.ts';
import { messageOf } from '../contracts/text.ts';
import { WORDS, type Words } from '../outbox/wording.ts';
import { SETTINGS, stamp } from '../store/backup/archive.ts';
import { backUp, nameOf } from '../store/backup/backup.ts';
import { type Restored, restore as restoreInto } from '../store/backup/restore.ts';
import { printJson } from './output.ts';
import { homeFolder, loadSetting, terminalLanguage } from './setting.ts';

interface Options {
  env: boolean;
  sqlite?: boolean;
  json?: boolean;
}

export async function backup(path: string | undefined, { env, sqlite, json }: Options) {
  const home = homeFolder();
  const database = sqlite ? undefined : databaseFrom(readSources(home), home, process.env);
  const store = nameOf(home, database);

  const place = path ? expandPath(path) : home.backups;
  const isFolder = !path || path.endsWith('/') || statSync(place, { throwIfNoEntry: false })?.isDirectory();
  const file = isFolder ? join(place, `skillmoe-${stamp(Date.now())}.tar.gz`) : place;

  exitOnSignals();
  const settings = SETTINGS.filter((name) => env || name !== '.env');
  const manifest = await backUp(home, file, { database, settings, wary: true });
  if (json) return printJson({ file, store, ...manifest });

  const w = words();
  console.error(w.written(store, w.contents(manifest)));
  console.log(file);
}

export async function restore(path: string, { json, resume = false }: { json?: boolean; resume?: boolean }) {
  exitOnSignals();
  const home = homeFolder();
  const restored = await restoreInto(home, expandPath(path), { resume, environment: process.env });

  const w = words();
  if (json) printJson(restored);
  else console.log(account(restored, resume, w));
  warnOfSettings(home, w);
}

function warnOfSettings(home: Home, w: Words['backup']): void {
  if (!existsSync(home.env)) console.error(w.noEnv(home.env));

  try {
    loadConfig(home, process.env);
  } catch (error) {
    console.error(w.unloadable(messageOf(error)));
  }
}

function account(restored: Restored, resume: boolean, w: Words['backup']): string {
  const { takenAt, store, settings, kept, setAside, backedUp } = restored;
  const { tasks, unanswered, unsent } = restored.inFlight;

  return [
    w.restored(
      takenAt,
      store,
      w.contents({ ...restored, settings: settings.filter((name) => !kept.includes(name)) }),
    ),
    ...kept.map(w.kept),
    backedUp && w.backedUp(backedUp),
    setAside && w.setAside(setAside),
    tasks.length > 0 && (resume ? w.resuming : w.stopping)(tasks),
    unanswered > 0 && (resume ? w.answering : w.dropping)(unanswered),
    unsent > 0 && w.sending(unsent),
  ]
    .filter(Boolean)
    .join('\n');
}

function words(): Words['backup'] {
  try {
    return WORDS[loadSetting().language].backup;
  } catch {
    return WORDS[terminalLanguage()].backup;
  }
}

/** A signal's default would skip the exit handlers, which remove what is half written. */
function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(130));
}
