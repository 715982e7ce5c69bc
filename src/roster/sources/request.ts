// One GET for a source. An admin may name a private host, but a public one may not lead to it.

import { lookup } from 'node:dns/promises';
import { createWriteStream } from 'node:fs';
import { isIP, type LookupFunction } from 'node:net';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'undici';
import type { Finding } from '../../contracts/expert.ts';
import { messageOf } from '../../contracts/text.ts';
import { MEGABYTE } from '../../contracts/units.ts';
import { bilingual, Refusal } from '../../outbox/wording.ts';
import { kindOfAddress } from '../../tools/reach.ts';
import { USER_AGENT, within } from '../../tools/web/http.ts';
import { authorizationOf, withoutCredentials } from './address.ts';
import { shown } from './entry.ts';

export interface Answer {
  /** After any redirects. */
  url: URL;
  status: number;
  headers: Response['headers'];
  findings: Finding[];
}

interface Options {
  signal: AbortSignal;
  /** The file for the body of a 200. Without one, no body is read. */
  saveAs?: string;
  seconds?: number;
  megabytes?: number;
}

const MOST_REDIRECTS = 8;
const REDIRECTS = [301, 302, 303, 307, 308];

export async function request(url: URL, options: Options): Promise<Answer> {
  try {
    return await within(options.seconds ?? 300, options.signal, (signal) =>
      follow(url, { ...options, signal }),
    );
  } catch (error) {
    options.signal.throwIfAborted();
    if (error instanceof Refusal) throw error;

    throw new Refusal((w) => w.source.unreachable(url.host, shown(messageOf(error))));
  }
}

export function isMissing({ status }: Answer): boolean {
  return status === 404 || status === 410;
}

/** `from` is the addresses of the host that redirected, and is empty for the host that the admin named. */
export function mayConnect(to: string[], from: string[]): boolean {
  const kinds = to.map(kindOfAddress);
  if (kinds.includes('metadata')) return false;

  return !from.map(kindOfAddress).includes('public') || kinds.every((kind) => kind === 'public');
}

export function findingsOnTransport({ protocol, hostname, host }: URL): Finding[] {
  const isLoopback =
    ['localhost', '[::1]'].includes(hostname) || (isIP(hostname) && hostname.startsWith('127.'));
  if (protocol !== 'http:' || isLoopback) return [];

  const text = bilingual((w) => w.source.plainHttp(host));
  return [{ check: 'source', rule: 'plain-http', level: 'review', text }];
}

async function follow(first: URL, options: Options): Promise<Answer> {
  let url = first;
  let previous: string[] = [];
  let findings: Finding[] = [];

  for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
    const addresses = await addressesOf(url);
    if (!mayConnect(addresses, previous)) throw new Refusal((w) => w.source.notPublic(first.host, url.host));
    if (findings.length === 0) findings = findingsOnTransport(url);

    const authorization = url.origin === first.origin ? authorizationOf(first) : undefined;
    const { status, headers } = await get(url, addresses, authorization, options);

    const location = REDIRECTS.includes(status) && headers.get('location');
    if (!location) return { url, status, headers, findings };

    // Headers arrive as Latin-1, but servers put UTF-8 paths in this one.
    url = new URL(Buffer.from(location, 'latin1').toString(), url);
    if (!/^https?:$/.test(url.protocol)) break;
    previous = addresses;
  }
  throw new Refusal((w) => w.source.badRedirect(withoutCredentials(first).href));
}

async function get(
  url: URL,
  addresses: string[],
  authorization: string | undefined,
  { signal, saveAs, megabytes = 200 }: Options,
): Promise<Response> {
  const { Agent, fetch } = await import('undici');

  // The addresses that were checked are the ones connected to, so a name cannot change its answer in between.
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  const pinned: LookupFunction = (_name, _options, answer) => process.nextTick(answer, null, all);
  const dispatcher = new Agent({ connect: { lookup: pinned }, autoSelectFamily: true });

  try {
    const response = await fetch(url.origin + url.pathname + url.search, {
      dispatcher,
      signal,
      redirect: 'manual',
      headers: { 'user-agent': USER_AGENT, ...(authorization && { authorization }) },
    });

    if (saveAs && response.status === 200) {
      await pipeline(limited(response, megabytes, url.host), createWriteStream(saveAs), { signal });
    }
    return response;
  } finally {
    await dispatcher.destroy();
  }
}

async function* limited(
  { headers, body }: Response,
  megabytes: number,
  host: string,
): AsyncGenerator<Uint8Array> {
  const check = (size: number) => {
    if (size > megabytes * MEGABYTE) throw new Refusal((w) => w.source.downloadTooLarge(host, megabytes));
  };
  check(Number(headers.get('content-length')));

  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    check(size);
    yield chunk;
  }
}

async function addressesOf({ hostname }: URL): Promise<string[]> {
  const found = await lookup(hostname.replace(/^\[|\]$/g, ''), { all: true });
  return found.map(({ address }) => address);
}
