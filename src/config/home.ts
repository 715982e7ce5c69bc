import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export type Home = ReturnType<typeof openHome>;

/** Where everything lives in the home folder, which is made if it is missing. */
export function openHome(folder = '~/.skillmoe') {
  const root = expandPath(folder);
  mkdirSync(root, { recursive: true, mode: 0o700 });

  return {
    root,
    config: join(root, 'config.yaml'),
    env: join(root, '.env'),
    database: join(root, 'skillmoe.db'),
    /** Held by the one process that works on this home. */
    lock: join(root, 'gateway.lock'),
    /** Tells the command line where that process listens. */
    contact: join(root, 'gateway.json'),
    /** What a paired browser holds. */
    consoleKey: join(root, 'console.key'),
    /** The log of a gateway that shares its terminal with a chat. */
    log: join(root, 'gateway.log'),
    /** Where people place packs of their own. */
    experts: join(root, 'experts'),
    routing: join(root, 'routing.index'),
    packs: join(root, 'packs'),
    tasks: join(root, 'tasks'),
    results: join(root, 'results'),
    backups: join(root, 'backups'),
  };
}

export function expandPath(path: string): string {
  return resolve(path.replace(/^~(?=\/|$)/, homedir()));
}
