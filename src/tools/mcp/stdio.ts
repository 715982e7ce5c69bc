// A server that is a program. The library's own transport would start it outside the sandbox.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import type { McpConfig } from '../../contracts/config.ts';
import { MEGABYTE } from '../../contracts/units.ts';
import { type Ending, gist, type LongLived, type Started } from '../program.ts';
import type { Sandbox } from '../sandbox.ts';
import { FAREWELL_MS, LARGEST_MESSAGE_MEGABYTES, type Link, TOO_LARGE } from './link.ts';

export async function stdioLink(
  { env, read, write, network }: McpConfig,
  sandbox: Sandbox,
  program: LongLived,
): Promise<Link> {
  // With the workspace for its home or its folder, an expert could leave it code, and so borrow its keys and its reach.
  const home = await mkdtemp(join(tmpdir(), 'skillmoe-mcp-'));
  const removeHome = () => rm(home, { recursive: true, force: true }).catch(() => {});

  try {
    const start = sandbox.starter({ read, write: [...write, home], network });
    const hasMore = [...Object.keys(env), ...write, ...network].length > 0;
    const started = await start({ ...program, cwd: hasMore ? home : undefined, env: { HOME: home, ...env } });
    return linkTo({ ...started, ended: started.ended.finally(removeHome) });
  } catch (error) {
    await removeHome();
    throw error;
  }
}

function linkTo({ stdin, stdout, stop, ended }: Started): Link {
  const broken = new AbortController();
  const buffer = new ReadBuffer({ maxBufferSize: LARGEST_MESSAGE_MEGABYTES * MEGABYTE });

  const gone = ended.then((ending) => {
    broken.abort(new Error(howItEnded(ending)));
    transport.onclose?.();
  });

  function receive(piece: Buffer): void {
    try {
      buffer.append(piece);
    } catch {
      broken.abort(new Error(`${TOO_LARGE}, and was ended`));
      stop();
    }
    deliver(buffer, transport);
  }

  async function close(): Promise<void> {
    const timer = setTimeout(stop, FAREWELL_MS);
    stdin.end();
    await gone;
    clearTimeout(timer);
  }

  const transport: Transport = {
    start: async () => void stdout.on('data', receive),
    send: async (message) => void stdin.write(serializeMessage(message)),
    close,
  };
  return { transport, broken: () => broken.signal, close };
}

function deliver(buffer: ReadBuffer, transport: Transport): void {
  for (;;) {
    try {
      const message = buffer.readMessage();
      if (!message) return;
      transport.onmessage?.(message);
    } catch {
      // Many servers log to standard output. A line that is no message is passed over.
    }
  }
}

function howItEnded({ status, stderr, deniedHosts }: Ending): string {
  const said = gist(stderr);
  const denied = deniedHosts.length > 0 ? `; its network setting lacks ${deniedHosts.join(', ')}` : '';
  return `it exited with ${status}${said && ` (${said})`}${denied}`;
}
