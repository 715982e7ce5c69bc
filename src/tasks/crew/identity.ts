// A worker is named by the folder that holds its workspaces, so it is the same one after a restart, and a copy of its
// home is another.

import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Home } from '../../config/home.ts';
import type { Store } from '../../store/store.ts';

export function workerId({ tasks, backups }: Home, { createdAt }: Store): string {
  const file = join(tasks, '.worker');

  if (!existsSync(file) || !readFileSync(file, 'utf8').startsWith(`${createdAt} `)) {
    // Those from before the home joined this store have another store's numbers.
    if (existsSync(tasks)) {
      mkdirSync(backups, { recursive: true, mode: 0o700 });
      renameSync(tasks, join(backups, `workspaces-${Date.now()}`));
    }
    mkdirSync(tasks);
    writeFileSync(file, `${createdAt} ${randomUUID()}`);
  }

  const hash = createHash('sha256')
    .update(readFileSync(file))
    .update(String(statSync(file).ino));
  return hash.digest('hex').slice(0, 12);
}
