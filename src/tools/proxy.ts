// A sandbox has no network. This HTTP proxy, on a Unix socket, is its only way out, and leads only to granted hosts.

import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import { connect, isIP, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { messageOf } from '../contracts/text.ts';
import { DOOR } from './bubblewrap.ts';
import { isGranted, kindOfAddress, mayReach } from './reach.ts';

interface NetworkProxy {
  socket: string;
  /** The grants that would have let the refused requests through. */
  denied: ReadonlySet<string>;
  close(): Promise<void>;
}

/** A Unix socket is `path` to a connection, and `socketPath` to a request. */
type Target = { host: string; port: number } | { path: string; socketPath: string };

const READING_METHODS = ['GET', 'HEAD', 'OPTIONS'];
const MOST_DENIED = 20;

const ignore = () => {};

/** `door` is the socket behind `DOOR`, for a program that comes here in spite of `no_proxy`. */
export async function openProxy(grants: string[], readOnly = false, door?: string): Promise<NetworkProxy> {
  const folder = await mkdtemp(join(tmpdir(), 'skillmoe-proxy-'));
  const socket = join(folder, 'proxy');
  const open = new Set<Socket>();
  const denied = new Set<string>();

  /** The address that was checked is the one connected to, so a name cannot change its answer in between. */
  async function admit(method: string, url: URL): Promise<Target> {
    const name = url.hostname.replace(/^\[|\]$|\.$/g, '');
    const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));

    if (door && name === DOOR.address && port === DOOR.port) return { path: door, socketPath: door };

    if (readOnly && !onlyReads(method, port)) {
      throw new Error(`${method} to ${name}:${port} is refused: the network may only be read here.`);
    }

    const host = await addressOf(grants, name, port);
    if (host) return { host, port };

    const grant = missingGrant(grants, name, port);
    if (grant && denied.size < MOST_DENIED) denied.add(grant);
    throw new Error(`${name}:${port} is not among this expert's granted hosts.`);
  }

  const server = createServer(async (incoming, outgoing) => {
    const refuse = (status: number) => (error: unknown) =>
      outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(status).end(messageOf(error));

    try {
      const url = new URL(incoming.url ?? '');
      const { method = '', headers } = incoming;
      const target = await admit(method, url);

      const onward = request({
        ...target,
        method,
        path: url.pathname + url.search,
        headers: { ...headers, host: url.host },
        agent: false,
      });
      onward.on('error', refuse(502)).on('response', (response) => {
        pipeline(response, outgoing.writeHead(response.statusCode ?? 502, response.headers), ignore);
      });
      outgoing.on('close', () => onward.destroy());
      incoming.pipe(onward);
    } catch (error) {
      refuse(403)(error);
    }
  });

  server.on('connect', async (incoming, client, head) => {
    try {
      const onward = connect(await admit('CONNECT', new URL(`http://${incoming.url}`)));
      await once(onward, 'connect');

      client.write('HTTP/1.1 200 Connected\r\n\r\n');
      onward.write(head);
      pipeline(client, onward, client, ignore);
    } catch (error) {
      client.end(`HTTP/1.1 403 Forbidden\r\n\r\n${messageOf(error)}`);
    }
  });

  server.on('connection', (client) => {
    open.add(client);
    client.on('error', ignore).on('close', () => open.delete(client));
  });
  await once(server.listen(socket), 'listening');

  return {
    socket,
    denied,
    async close() {
      server.close();
      for (const client of open) client.destroy();
      await rm(folder, { recursive: true, force: true }).catch(ignore);
    },
  };
}

/** What goes through a tunnel cannot be seen. Its port at least keeps out SSH, mail and databases. */
export function onlyReads(method: string, port: number): boolean {
  return method === 'CONNECT' ? port === 443 : READING_METHODS.includes(method);
}

/** What an admin could grant to open a host that was refused, if anything. */
export function missingGrant(grants: string[], name: string, port: number): string | undefined {
  // The program chose the name, and one with `*` in it would be granted as a pattern.
  if (!/^[\w.:-]{1,253}$/.test(name)) return undefined;

  if (isIP(name) && !['public', 'private'].includes(kindOfAddress(name))) return undefined;

  // A granted name was refused for its private address, which granting it again would not change.
  if (isGranted(grants, name, port) && !isIP(name) && name !== 'localhost') return undefined;

  if (port === 80 || port === 443) return name;
  return isIP(name) === 6 ? `[${name}]:${port}` : `${name}:${port}`;
}

async function addressOf(grants: string[], name: string, port: number): Promise<string | undefined> {
  const found = isGranted(grants, name, port) ? await lookup(name, { all: true }) : [];
  const allowed = found.filter(({ address }) => mayReach(grants, name, port, address));
  return allowed.sort((a, b) => a.family - b.family)[0]?.address;
}
