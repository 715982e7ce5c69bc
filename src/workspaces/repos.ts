// The repositories that experts may work on: those in the configuration, and those that an admin added in a chat.

import { existsSync } from 'node:fs';
import { expandPath } from '../config/home.ts';
import type { Config } from '../contracts/config.ts';
import type { Repo } from '../contracts/repo.ts';
import { fold } from '../memory/terms.ts';
import { fromJson, toJson } from '../store/json.ts';
import type { Db } from '../store/schema.ts';
import { isAddress } from './source.ts';

export class Repos {
  /** `elsewhere` gives those that the other workers have. */
  constructor(
    private readonly configured: Config['repos'],
    private readonly elsewhere: () => Repo[],
  ) {}

  async all(db: Db): Promise<Repo[]> {
    const known = [...this.elsewhere(), ...(await this.own(db))];
    return [...new Map(known.map((repo) => [repo.name, repo])).values()];
  }

  /** Those that a task can work on in this process. */
  async reachable(db: Db): Promise<Repo[]> {
    return (await this.own(db)).filter(({ path }) => isAddress(path) || existsSync(expandPath(path)));
  }

  private async own(db: Db): Promise<Repo[]> {
    const rows = await db.selectFrom('repos').selectAll().orderBy('name').execute();
    const added = Object.fromEntries(rows.map(({ name, settings }) => [name, fromJson(settings)]));

    return Object.entries({ ...added, ...this.configured }).map(([name, settings]) => ({
      ...settings,
      name,
    }));
  }

  isConfigured(name: string): boolean {
    return Object.hasOwn(this.configured, name);
  }
}

export async function addRepo(db: Db, { name, ...rest }: Repo): Promise<void> {
  const row = { settings: toJson(rest) };

  await db
    .insertInto('repos')
    .values({ name, ...row })
    .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
    .execute();
}

/** False if there was none of that name. */
export async function removeRepo(db: Db, name: string): Promise<boolean> {
  return Boolean(await db.deleteFrom('repos').where('name', '=', name).returning('name').executeTakeFirst());
}

/**
 * The repositories that a task may mean, of those open to its expert. `said` is oldest first, and the latest words
 * that name any decide. A chat on GitHub means its own repository, and no other.
 */
export function reposMeant(repos: Repo[], said: string[], chat = ''): Repo[] {
  const [ownChat] = /^[\w.-]+\/[\w.-]+/.exec(fold(chat)) ?? [];
  if (ownChat) return repos.filter(({ github = '' }) => fold(github) === ownChat).slice(0, 1);

  const named = said.map((words) => repos.filter((repo) => isNamedIn(fold(words), repo)));
  return named.findLast(({ length }) => length > 0) ?? repos;
}

function isNamedIn(words: string, { name, github = name }: Repo): boolean {
  return [name, github].map(fold).some((wanted) =>
    words.split(wanted).some((after, at, pieces) => {
      const before = pieces[at - 1];
      return before !== undefined && !/[\w-]$/.test(before) && !/^[\w-]/.test(after);
    }),
  );
}
