// Decides where one request may connect. It does no I/O but the look-up that it is given.

import { isIP } from 'node:net';
import { anyOf } from '../../contracts/text.ts';
import { Denied } from '../../contracts/tool.ts';
import { isGranted, kindOfAddress, mayReach } from '../reach.ts';

export type Lookup = (name: string) => Promise<string[]>;

const METADATA_NAME = anyOf(
  /^(metadata|instance-data)(\..*internal)?$/,
  /^metadata\.(goog|tencentyun\.com)$/,
);
const LOCAL_NAME = /(^|\.)localhost$/;

/** The addresses that `url` may be fetched from. It throws `Denied` only where an admin should be asked. */
export async function addressesFor(
  grants: string[],
  url: URL,
  { lookup, redirected }: { lookup: Lookup; redirected: boolean },
): Promise<string[]> {
  if (!/^https?:$/.test(url.protocol))
    throw new Error(`Only http and https are fetched, not ${url.protocol}`);
  if (url.username || url.password) throw new Error('A URL with a user name or a password is not fetched');

  const host = url.hostname.replace(/^\[|\]$|\.$/g, '');
  const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
  const isOpen = (address: string) =>
    kindOfAddress(address) !== 'metadata' && mayReach(grants, host, port, address);

  if (isIP(host)) {
    if (isOpen(host)) return [host];

    // Whoever runs a site chooses where it redirects, so that must not put a private address before an admin.
    const kind = kindOfAddress(host);
    if (kind === 'public') throw notGranted(url.host);
    if (kind === 'private' && !redirected) throw notGranted(`${url.hostname}:${port}`);
    throw notPublic(url, redirected);
  }

  if (METADATA_NAME.test(host)) throw notPublic(url, redirected);

  if (!isGranted(grants, host, port)) {
    if (LOCAL_NAME.test(host)) throw notPublic(url, redirected);

    // Granted as it stands, a host such as `*.com` would be a pattern.
    if (!/^[\w.-]+$/.test(host)) throw new Error(`${host} is not a host name`);
    throw notGranted(url.port ? `${host}:${port}` : host);
  }

  const open = (await lookup(host)).filter(isOpen);
  if (open.length === 0) throw notPublic(url, redirected);
  return open;
}

function notGranted(value: string): Denied {
  return new Denied({ permission: 'network', value }, `${value} is not among this expert's granted hosts`);
}

function notPublic(url: URL, redirected: boolean): Error {
  const subject = redirected ? `The page redirects to ${url.host}, which` : url.host;
  return new Error(`${subject} is not on the public internet, and is not fetched`);
}
