// An evaluation works in a temporary home, which has the roster and nothing that anyone said or approved.

import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { sql } from 'kysely';
import type { Home } from '../config/home.ts';
import type { Schema } from '../store/schema.ts';

/** Every table is named, so that whoever adds one decides whether an evaluation sees it. */
const COPIED: Record<keyof Schema, boolean> = {
  experts: true,
  packs: true,
  pack_files: true,
  blobs: true,
  audit: true,
  migrations: true,
  routing_examples: true,
  economy_limits: true,
  repos: false,
  embeddings: true,

  inbox: false,
  outbox: false,
  posts: false,
  tasks: false,
  runs: false,
  steering: false,
  transcripts: false,
  ledger: false,
  asks: false,
  standing_approvals: false,
  schedules: false,
  files: false,
  notes: false,
  consents: false,
  team_records: false,
  notebook_entries: false,
  passages: false,
  digests: false,
  usage: false,
  folder_stamps: false,
  members: false,
  api_calls: false,
  bookmarks: false,
  crew: false,
  errands: false,
  jobs: false,
};

const OF_PACKS = sql<boolean>`hash in (select blob_hash from pack_files)`;

/** The folder is gone afterwards, even if the process exits meanwhile. */
export async function withFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'skillmoe-eval-')));
  const remove = () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  process.once('exit', remove);

  try {
    return await work(folder);
  } finally {
    process.off('exit', remove);
    remove();
  }
}

/** Takes a snapshot, so a gateway may be running on the original. */
export async function copyRoster(home: Home, database: string | undefined, to: string): Promise<void> {
  if (!database) return copyFromSqlite(home.database, to);

  const { snapshotPostgres } = await import('../store/postgres/snapshot.ts');
  const copied = new Map(Object.entries(COPIED));
  await snapshotPostgres(database, to, (table) =>
    table === 'blobs' ? OF_PACKS : copied.get(table) === true,
  );
}

function copyFromSqlite(from: string, to: string): void {
  if (!existsSync(from)) return;

  withDatabase(from, (original) => original.prepare('vacuum into ?').run(to));

  withDatabase(to, (copy) => {
    const present = copy.prepare("select name from sqlite_master where type = 'table'").pluck().all();

    // What is kept must not go by cascade with the task that it came from.
    copy.pragma('foreign_keys = OFF');
    for (const [table, copied] of Object.entries(COPIED)) {
      if (!copied && present.includes(table)) copy.exec(`delete from ${table}`);
    }
  });
}

function withDatabase(file: string, work: (database: Database.Database) => void): void {
  const database = new Database(file, { fileMustExist: true, timeout: 10_000 });

  try {
    work(database);
  } finally {
    database.close();
  }
}
