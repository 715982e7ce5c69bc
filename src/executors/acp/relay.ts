// Stands between an agent and its model. The agent, and every command that it runs, holds only a stand-in for the
// key, which is of no use anywhere else or after the run. The real key is put in here.

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { pipeline } from 'node:stream';
import { DOOR } from '../../tools/bubblewrap.ts';

/** In any other header, an API might send the key back. */
const KEY_HEADERS = ['authorization', 'x-api-key', 'x-goog-api-key', 'api-key'];

interface Relay {
  baseUrl: string;
  apiKey: string;
  close(): void;
}

/** It listens on `socket`, for a sandbox's door, or else on the host's loopback. */
export async function openRelay(
  baseUrl: string,
  apiKey: string | undefined,
  socket?: string,
): Promise<Relay> {
  const standIn = `stand-in-${randomBytes(16).toString('hex')}`;
  const api = new URL(baseUrl);

  function pass(incoming: IncomingMessage, outgoing: ServerResponse): void {
    // The stand-in is in the path too, so that no other user of the host's loopback is served.
    const [, first, ...rest] = (incoming.url ?? '').split('/');
    const target = URL.parse(`${baseUrl}/${rest.join('/')}`);
    if (first !== standIn || !target?.href.startsWith(api.href)) return void outgoing.writeHead(404).end();

    const headers = Object.entries({ ...incoming.headers, host: api.host }).map(([name, value]) => [
      name,
      apiKey && KEY_HEADERS.includes(name) ? String(value).replace(standIn, () => apiKey) : value,
    ]);
    const onward = (api.protocol === 'https:' ? https : http).request(target, {
      method: incoming.method,
      headers: Object.fromEntries(headers),
    });

    onward.on('response', (response) => {
      pipeline(response, outgoing.writeHead(response.statusCode ?? 502, response.headers), () => {});
    });
    onward.on('error', ({ message }) => {
      if (outgoing.headersSent) outgoing.destroy();
      else outgoing.writeHead(502).end(`${api.host} cannot be reached: ${message}`);
    });
    outgoing.on('close', () => onward.destroy());
    incoming.pipe(onward);
  }

  const server = http.createServer(pass);
  await once(server.listen(socket ? { path: socket } : { host: '127.0.0.1', port: 0 }), 'listening');

  const bound = server.address();
  const { address, port } = typeof bound === 'object' && bound ? bound : DOOR;
  return {
    baseUrl: `http://${address}:${port}/${standIn}`,
    apiKey: standIn,
    close: () => server.close().closeAllConnections(),
  };
}
