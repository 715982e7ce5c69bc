// Packs that people place or edit in the home's `experts` folder. Each change becomes a pending version.

import { createHash } from 'node:crypto';
import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { messageOf } from '../contracts/text.ts';
import { StoreDown } from '../store/down.ts';
import type { Db } from '../store/schema.ts';
import { filesUnder } from '../tools/confine.ts';
import { audit } from './audit.ts';
import type { Installer } from './installer.ts';

const ACTOR = 'folder';

/** A copy or a save that is still going on is left until it has been quiet for this long. */
const SETTLED_MS = 400;

/** Looking takes at most this share of the time, however many packs there are. */
const MOST_BUSY = 0.05;

export class OwnFolder {
  private notBefore = 0;

  constructor(
    private readonly db: Db,
    private readonly installer: Installer,
    private readonly root: string,
  ) {}

  /** For a gateway, which calls it often. */
  async tend(): Promise<void> {
    const began = Date.now();
    if (began < this.notBefore) return;

    const changed = await this.changes(SETTLED_MS);
    this.notBefore = began + (Date.now() - began) / MOST_BUSY;
    for (const entry of changed) await this.take(entry);
  }

  async catchUp(): Promise<void> {
    for (const entry of await this.changes(0)) await this.take(entry);
  }

  /** What was last read of each entry is stored, so a rollback or a removal is not undone by a restart. */
  private async changes(settledMs: number): Promise<{ name: string; stamp: string }[]> {
    const names = (await readdir(this.root).catch(() => [])).filter((name) => !name.startsWith('.'));
    if (names.length === 0) return [];

    const seen = new Set(
      (await this.db.selectFrom('folder_stamps').selectAll().execute()).map(({ stamp }) => stamp),
    );
    const changed = [];

    for (const name of names) {
      const look = await stampOf(join(this.root, name)).catch(() => undefined);
      if (look && !seen.has(look.stamp) && Math.abs(Date.now() - look.changedAt) >= settledMs)
        changed.push({ name, stamp: look.stamp });
    }
    return changed;
  }

  private async take({ name, stamp }: { name: string; stamp: string }): Promise<void> {
    const unreadable = (expert: string, note: string) =>
      audit(this.db, { expert, action: 'unreadable', actor: ACTOR, note });

    try {
      for await (const found of this.installer.admit(join(this.root, name))) {
        if ('pack' in found) await this.installer.store(found.pack, { actor: ACTOR });
        else await unreadable(basename(found.folder), found.problem);
      }
    } catch (error) {
      if (error instanceof StoreDown) throw error;
      await unreadable(name, messageOf(error));
    }

    await this.db
      .insertInto('folder_stamps')
      .values({ stamp })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

async function stampOf(path: string): Promise<{ stamp: string; changedAt: number }> {
  const isFolder = (await stat(path)).isDirectory();
  const files = isFolder
    ? await filesUnder(path, (name) => name === '.git' || name === 'node_modules')
    : [''];
  const hash = createHash('sha256').update(basename(path));
  let changedAt = 0;

  for (const file of files) {
    const { size, ctimeMs } = await stat(join(path, file));
    hash.update(`${file}\0${size}\0${ctimeMs}\0`);
    changedAt = Math.max(changedAt, ctimeMs);
  }
  return { stamp: hash.digest('hex'), changedAt };
}
