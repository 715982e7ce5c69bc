// Which files an expert's `read` and `write` grants let it reach. Everything is judged by where it really is.

import { existsSync, realpathSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { expandPath } from '../config/home.ts';
import type { Permissions } from '../contracts/expert.ts';
import { type Caller, Denied } from '../contracts/tool.ts';
import { confine, isWithin, realPlace } from './confine.ts';

export interface Place {
  real: string;
  /** It is not in the workspace. */
  outside: boolean;
  /** Whether something found under this place may be shown. */
  shows(real: string): boolean;
}

export type FolderGrants = Pick<Permissions, 'read' | 'write' | 'adviceOnly'>;

type Use = 'read' | 'write';

const KERNEL = ['/proc', '/dev', '/sys'];
const SYSTEM_CREDENTIALS = ['/etc', '/private/etc', '/run/secrets', '/run/credentials'];
const OWN_CREDENTIALS = [
  ...['.ssh', '.gnupg', '.aws', '.azure', '.aliyun', '.kube', '.docker', '.config/gcloud', '.config/gh'],
  ...['.netrc', '.npmrc', '.pypirc', '.pgpass', '.git-credentials', '.password-store'],
  ...['.codex', '.claude', '.local/share/keyrings', 'library/keychains'],
];

/** The real places of the grants that exist and may be opened. `home` is the real place of the gateway's home. */
export function grantedFolders(grants: string[], home: string): string[] {
  return grants
    .map(expandPath)
    .filter((path) => existsSync(path))
    .map((path) => realpathSync.native(path))
    .filter((path) => !isClosed(path, home));
}

export class Folders {
  constructor(
    private readonly permissions: FolderGrants,
    private readonly home: string,
  ) {}

  /** Throws `Denied` where a grant is all that is missing, and a plain error where no admin should be asked. */
  async locate(path: string, use: Use, { workspace, pack }: Caller): Promise<Place> {
    const written = /^(\/|~(\/|$))/.test(path) ? expandPath(path) : undefined;
    if (!written || isWithin(workspace, written))
      return open(await confine(workspace, written ?? path), false);

    const real = await realPlace(written);
    if (!real) throw outOfReach(path, 'is a link that leads nowhere');
    if (isWithin(await realpath(workspace), real)) return open(real, false);

    if (isWithin(await realpath(pack), real)) {
      if (use === 'write') throw outOfReach(path, 'is part of your own pack, which cannot be changed');
      return open(real, true);
    }
    return this.granted(written, real, use);
  }

  private async granted(written: string, real: string, use: Use): Promise<Place> {
    const { read, write, adviceOnly } = this.permissions;
    const home = await realpath(this.home);

    if (isClosed(real, home) || isClosed(written, home)) throw outOfReach(written, 'no grant can open it');
    if (use === 'write' && adviceOnly) throw outOfReach(written, 'you give advice only');

    const folders = grantedFolders(use === 'write' ? write : [...read, ...write], home);
    const shows = (place: string) => !isClosed(place, home) && folders.some((folder) => opens(folder, place));
    if (shows(real)) return { real, outside: true, shows };

    if (credentialsAt(real) || credentialsAt(written))
      throw outOfReach(written, 'is where credentials are kept');

    const known = [...read, ...write].map(expandPath).concat(grantedFolders([...read, ...write], home));
    const isUnderGrant = (place: string) => known.some((folder) => folder !== sep && isWithin(folder, place));
    if (isUnderGrant(written) && !isUnderGrant(real))
      throw outOfReach(written, 'is a link out of a granted folder');

    throw await refusal(real, use, home);
  }
}

async function refusal(real: string, use: Use, home: string): Promise<Error> {
  const folder = (await isFolder(real)) ? real : dirname(real);
  if (!(await isFolder(folder))) return outOfReach(real, 'its folder does not exist');

  // A grant also opens its folder to the shell, which would find the keys under it.
  const user = await realpath(homedir()).catch(() => homedir());
  const keys = [...SYSTEM_CREDENTIALS, ...OWN_CREDENTIALS.map((name) => join(user, name))];
  if (isClosed(folder, home) || keys.some((place) => isWithin(folder, place)))
    return outOfReach(real, 'its folder is too wide to ask for');

  const { message } = outOfReach(real, `you may not ${use} in ${folder}`);
  return new Denied({ permission: use, value: folder }, message);
}

function isClosed(real: string, home: string): boolean {
  return real === sep || [home, ...KERNEL].some((folder) => isWithin(folder, real));
}

/** Credentials open only to a grant that names them or something among them, never to one of a parent. */
function opens(folder: string, real: string): boolean {
  return isWithin(folder, real) && (credentialsAt(real)?.length ?? 0) <= folder.length;
}

/** The folder or file of credentials that a path lies in, whoever's it is. */
function credentialsAt(path: string): string | undefined {
  const folded = `${path.toLowerCase()}/`;

  for (const name of OWN_CREDENTIALS) {
    const at = folded.indexOf(`/${name}/`);
    if (at >= 0) return path.slice(0, at + 1 + name.length);
  }
  return SYSTEM_CREDENTIALS.find((folder) => isWithin(folder, folded));
}

async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}

function open(real: string, outside: boolean): Place {
  return { real, outside, shows: () => true };
}

function outOfReach(path: string, reason: string): Error {
  return new Error(`${path} is outside the workspace, and ${reason}`);
}
