// One GET, with every redirect put to the guard.

import { lookup as resolve } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import { addressesFor, type Lookup } from './guard.ts';
import { bytesOf, USER_AGENT, within } from './http.ts';

export interface Download {
  url: URL;
  status: number;
  contentType: string;
  bytes: Buffer;
}

export interface DownloadOptions {
  lookup?: Lookup;
  seconds?: number;
  megabytes?: number;
}

const MOST_REDIRECTS = 8;
const REDIRECTS = [301, 302, 303, 307, 308];
const HEADERS = { 'user-agent': USER_AGENT, accept: 'text/html,application/xhtml+xml,*/*;q=0.8' };

export function download(
  grants: string[],
  first: URL,
  stop: AbortSignal,
  { lookup = systemLookup, seconds = 45, megabytes = 20 }: DownloadOptions = {},
): Promise<Download> {
  return within(seconds, stop, async (signal) => {
    let url = first;

    for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
      const addresses = await addressesFor(grants, url, { lookup, redirected: hop > 0 });
      const answer = await get(url, addresses, megabytes, signal);

      if (!(answer instanceof URL)) return answer;
      url = answer;
    }
    throw new Error(`${first} redirects more than ${MOST_REDIRECTS} times`);
  });
}

async function get(
  url: URL,
  addresses: string[],
  megabytes: number,
  signal: AbortSignal,
): Promise<Download | URL> {
  const { Agent, fetch } = await import('undici');
  const dispatcher = new Agent({ connect: { lookup: pinnedTo(addresses) }, autoSelectFamily: true });

  try {
    const { status, headers, body } = await fetch(url, {
      dispatcher,
      signal,
      headers: HEADERS,
      redirect: 'manual',
    });

    const location = REDIRECTS.includes(status) && headers.get('location');
    if (location) return targetOf(location, url);

    return {
      url,
      status,
      contentType: headers.get('content-type') ?? '',
      bytes: await bytesOf(body, megabytes),
    };
  } finally {
    await dispatcher.destroy();
  }
}

/** The addresses that were checked are the ones connected to, so a name cannot change its answer in between. */
function pinnedTo(addresses: string[]): LookupFunction {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_name, _options, answer) => process.nextTick(answer, null, all);
}

function targetOf(location: string, from: URL): URL {
  // Headers arrive as Latin-1, but servers put UTF-8 paths in this one.
  const target = Buffer.from(location, 'latin1').toString();

  if (!URL.canParse(target, from.href)) throw new Error(`${from} redirects to something that is not a URL`);
  return new URL(target, from);
}

async function systemLookup(name: string): Promise<string[]> {
  const found = await resolve(name, { all: true }).catch(() => {
    throw new Error(`The host ${name} was not found`);
  });
  return found.map(({ address }) => address);
}
