// A server on streamable HTTP. The admin chose its address, so that may be a private one.

import { setTimeout as sleep } from 'node:timers/promises';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { MEGABYTE } from '../../contracts/units.ts';
import { FAREWELL_MS, LARGEST_MESSAGE_MEGABYTES, type Link, TOO_LARGE } from './link.ts';

export function httpLink(url: string, headers: Record<string, string>): Link {
  let broken = new AbortController();

  /** The library would wait out its time limit for a reply whose stream has failed. */
  async function watchedFetch(target: string | URL, init?: RequestInit): Promise<Response> {
    const response = await fetch(target, init);

    return watched(response, (reason) => {
      if (init?.method !== 'POST' || init.signal?.aborted) return;
      broken.abort(new Error(reason));
      broken = new AbortController();
    });
  }

  const transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    // The headers hold the key, which must not follow a redirect to someone else.
    redirectPolicy: 'same-origin',
    fetch: watchedFetch,
  });

  async function close(): Promise<void> {
    const farewell = transport.terminateSession().catch(() => {});
    await Promise.race([farewell, sleep(FAREWELL_MS, undefined, { ref: false })]);
    await transport.close();
  }

  return { transport, broken: () => broken.signal, close };
}

/** The same response, with a body that is limited in size and tells when it fails. */
function watched(response: Response, onFailure: (reason: string) => void): Response {
  if (!response.ok || !response.body) return response;

  const reader = response.body.getReader();
  let size = 0;

  const body = new ReadableStream<Uint8Array>({
    cancel: (reason) => reader.cancel(reason),

    async pull(stream) {
      const piece = await reader.read().catch(() => undefined);
      if (piece?.done) return stream.close();

      size += piece?.value.length ?? 0;
      if (piece && size <= LARGEST_MESSAGE_MEGABYTES * MEGABYTE) return stream.enqueue(piece.value);

      const reason = piece ? TOO_LARGE : 'its reply broke off';
      onFailure(reason);
      stream.error(new Error(reason));
      await reader.cancel().catch(() => {});
    },
  });
  return new Response(body, response);
}
