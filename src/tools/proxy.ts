// A sandbox has no network. One that was granted hosts gets this HTTP proxy, on a Unix socket, as its only way out.

import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import { connect, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { messageOf } from '../contracts/text.ts';
import { isGranted, mayReach } from './reach.ts';

const ignore = () => {};

export async function openProxy(grants: string[]): Promise<{ socket: string; close(): Promise<void> }> {
  const folder = await mkdtemp(join(tmpdir(), 'skillmoe-proxy-'));
  const socket = join(folder, 'proxy');
  const open = new Set<Socket>();

  const server = createServer(async (incoming, outgoing) => {
    const refuse = (status: number) => (error: unknown) =>
      outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(status).end(messageOf(error));

    try {
      const url = new URL(incoming.url ?? '');
      const { method, headers } = incoming;
      const target = await resolve(grants, url);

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
      const onward = connect(await resolve(grants, new URL(`http://${incoming.url}`)));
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
    async close() {
      server.close();
      for (const client of open) client.destroy();
      await rm(folder, { recursive: true, force: true });
    },
  };
}

/** The address that was checked is the one connected to, so a name cannot change its answer in between. */
async function resolve(grants: string[], url: URL): Promise<{ host: string; port: number }> {
  const name = url.hostname.replace(/^\[|\]$|\.$/g, '');
  const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));

  const found = isGranted(grants, name, port) ? await lookup(name, { all: true }) : [];
  const allowed = found
    .filter(({ address }) => mayReach(grants, name, port, address))
    .sort((a, b) => a.family - b.family);

  if (!allowed[0]) throw new Error(`${name}:${port} is not among this expert's granted hosts.`);
  return { host: allowed[0].address, port };
}
