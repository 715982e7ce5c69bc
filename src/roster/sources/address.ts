// Reads what an admin typed as a source. Each `origin` has no credentials, and reads back as the same source.

import { posix } from 'node:path';
import { unescape as decode } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import { expandPath } from '../../config/home.ts';
import { anyOf } from '../../contracts/text.ts';
import { Refusal } from '../../outbox/wording.ts';
import { isArchive } from './archive.ts';
import { shown } from './entry.ts';

export type Address =
  | { kind: 'local'; path: string }
  | { kind: 'upload' }
  | { kind: 'hub'; origin: string; skill: HubSkill }
  | { kind: 'web'; origin: string; url: URL }
  | Repository;

export interface Repository {
  kind: 'git';
  origin: string;
  remote: string;
  authorization?: string | undefined;
  ref?: string | undefined;
  /** What follows `/tree/` or `/blob/`. Only the repository knows where the ref ends and the path begins. */
  page?: string | undefined;
}

export interface HubSkill {
  slug: string;
  namespace: string | undefined;
}

const FORGES = ['github.com', 'gitlab.com', 'gitee.com', 'gitcode.com', 'codeberg.org', 'bitbucket.org'];
const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
const REMOTE_HELPER = /^[\w+]+::/;
const SCP_STYLE = /^\w[\w.-]*@\w[\w.-]*:[^-]/;
const SLUG = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,79}$/u;
const SECRET_PARAMETER = anyOf(/token|secret|key|passw|pwd|auth|credential|session|jwt/, /sig|^x-|^code$/);

export function addressOf(typed: string): Address {
  const source = typed.trim();

  if (/^skillhub:/i.test(source)) return onHub(source.slice('skillhub:'.length).trim());
  if (source.startsWith('upload:')) return { kind: 'upload' };
  if (source === '' || REMOTE_HELPER.test(source)) throw badAddress();
  if (SCHEME.test(source)) return fromUrl(source);
  if (!SCP_STYLE.test(source)) return { kind: 'local', path: expandPath(typed) };

  const [remote = source, ref] = source.split('#');
  return { kind: 'git', origin: source, remote, ref };
}

/** `slug` or `@namespace/slug`. Undefined unless the slug is safe as a folder's name. */
export function hubSkillOf(name: string): HubSkill | undefined {
  const parts = name.replace(/^@/, '').split('/');
  const [slug = '', namespace] = parts.toReversed();

  return parts.length <= 2 && parts.every((part) => SLUG.test(part)) ? { slug, namespace } : undefined;
}

export function withoutCredentials(url: URL): URL {
  const bare = new URL(url);
  bare.password = '';
  if (bare.protocol !== 'ssh:') bare.username = '';

  for (const name of url.searchParams.keys()) {
    if (SECRET_PARAMETER.test(name)) bare.searchParams.delete(name);
  }
  return bare;
}

export function authorizationOf({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(`${decode(username)}:${decode(password)}`).toString('base64')}`;
}

/** The last part of a path, made safe as the name of a file or folder. */
export function nameFrom(path: string): string {
  const last = posix.basename(decode(path).replaceAll('\\', '/'));
  const name = [...last.replace(/\p{C}/gu, '')].slice(-60).join('');

  return name.replace(/^\.+/, '') || 'pack';
}

function onHub(name: string): Address {
  const skill = hubSkillOf(name);
  if (!skill) throw new Refusal((w) => w.source.badSlug(shown(name)));

  return { kind: 'hub', origin: `skillhub:${name}`, skill };
}

function fromUrl(source: string): Address {
  const prefix = /^git\+/i.test(source) ? 'git+' : '';
  const rest = source.slice(prefix.length);
  if (!URL.canParse(rest)) throw badAddress();

  const url = new URL(rest);
  const isWeb = url.protocol === 'https:' || url.protocol === 'http:';
  if (!isWeb && url.protocol !== 'ssh:' && url.protocol !== 'file:') throw badAddress();
  if ([url.hostname, url.username].some((part) => decode(part).startsWith('-'))) throw badAddress();

  if (url.protocol === 'file:' && url.host) throw badAddress();
  if (url.protocol === 'file:' && isDocument(url)) return { kind: 'local', path: fileURLToPath(url) };

  const page = isWeb ? pageOf(url) : undefined;
  if (page || prefix || !isWeb || isRepositoryHome(url)) return repositoryAt(url, prefix, page);

  url.hash = '';
  return { kind: 'web', origin: withoutCredentials(url).href, url };
}

function repositoryAt(
  url: URL,
  prefix: string,
  page: { home: string; rest: string } | undefined,
): Repository {
  const bare = withoutCredentials(url);
  bare.search = '';
  bare.hash = '';
  bare.pathname = bare.pathname.replace(/\/$/, '');

  // On a page, what follows # is a line or a heading.
  const hash = page || url.hash === '#readme' ? '' : url.hash;
  const origin = prefix + bare.href + hash;
  if (page) bare.pathname = page.home;

  return {
    kind: 'git',
    origin,
    remote: bare.href,
    authorization: url.protocol === 'ssh:' ? undefined : authorizationOf(url),
    ref: decode(hash.slice(1)) || undefined,
    page: page?.rest,
  };
}

/** `/owner/repository/tree/…`, or GitLab's `/group/…/repository/-/tree/…`. */
function pageOf(url: URL): { home: string; rest: string } | undefined {
  const parts = partsOf(url);
  const dash = parts.indexOf('-');
  const home = parts.slice(0, dash > 0 ? dash : 2);
  const [view, ...rest] = parts.slice(dash > 0 ? dash + 1 : 2);

  if ((view !== 'tree' && view !== 'blob') || rest.length === 0) return undefined;
  return { home: home.join('/'), rest: decode(rest.join('/')) };
}

function isRepositoryHome(url: URL): boolean {
  const parts = partsOf(url);
  const isForge = FORGES.includes(url.hostname.replace(/^www\./, ''));

  return Boolean(parts.at(-1)?.endsWith('.git')) || (isForge && parts.length === 2);
}

function isDocument({ pathname }: URL): boolean {
  return isArchive(pathname) || /\.md$/i.test(pathname);
}

function partsOf({ pathname }: URL): string[] {
  return pathname.split('/').filter(Boolean);
}

/** It does not repeat the address, in which a password could not be told from the rest. */
function badAddress(): Refusal {
  return new Refusal((w) => w.source.badAddress);
}
