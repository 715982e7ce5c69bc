// One server, from the handshake to the farewell. Every wait has a limit, and every failure a reason in plain words.

import {
  type CallToolResult,
  Client,
  type Tool as Listed,
  ProtocolError,
  type RequestOptions,
  SdkHttpError,
} from '@modelcontextprotocol/client';
import type { McpConfig } from '../../contracts/config.ts';
import { messageOf, oneLine } from '../../contracts/text.ts';
import type { Sandbox } from '../sandbox.ts';
import { httpLink } from './http.ts';
import type { Link } from './link.ts';
import type { Place } from './open.ts';
import { stdioLink } from './stdio.ts';

export interface Connection {
  tools: Listed[];
  call(tool: Listed, input: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult>;
  close(): Promise<void>;
}

/** The request was sent and no answer came, so nobody knows what the server did. */
export class Unanswered extends Error {}

const LONGEST_REASON = 1000;

export async function connect(config: McpConfig, sandbox: Sandbox, place: Place): Promise<Connection> {
  const link = config.url
    ? httpLink(config.url, config.headers)
    : await stdioLink(config, sandbox, { ...place, argv: config.command ?? [] });

  // The library would otherwise log to standard output, where commands print their data.
  const client = new Client({ name: 'skillmoe', version: '1' }, { logger: {} });

  try {
    const { tools } = await ask(link, config.startSeconds, place.signal, async (options) => {
      await client.connect(link.transport, options);
      return client.listTools(undefined, options);
    });

    return {
      // These work only through the protocol's background tasks.
      tools: tools.filter(({ execution }) => execution?.taskSupport !== 'required'),
      call: (tool, input, signal) =>
        ask(link, config.callSeconds, signal, (options) =>
          client.callTool({ name: tool.name, arguments: input }, { ...options, toolDefinition: tool }),
        ),
      close: link.close,
    };
  } catch (error) {
    await link.close();
    throw error;
  }
}

async function ask<Answer>(
  link: Link,
  seconds: number,
  run: AbortSignal,
  request: (options: RequestOptions) => Promise<Answer>,
): Promise<Answer> {
  const broken = link.broken();
  if (broken.aborted) throw new Error(reasonOf(broken.reason));

  // It is aborted only while the request is open, since the library tells the server of each abort.
  const limit = new AbortController();
  const either = AbortSignal.any([run, broken]);
  either.throwIfAborted();

  const giveUp = () => limit.abort(either.reason ?? new Error(`it did not answer within ${seconds} s`));
  const timer = setTimeout(giveUp, seconds * 1000);
  either.addEventListener('abort', giveUp);

  // Not every step of the handshake heeds the signal.
  const givenUp = new Promise<never>((_, reject) => limit.signal.addEventListener('abort', reject));

  try {
    return await Promise.race([givenUp, request({ signal: limit.signal, timeout: seconds * 2000 })]);
  } catch (error) {
    const reason = reasonOf(limit.signal.reason ?? error);
    throw wasRefusal(error) ? new Error(reason) : new Unanswered(reason);
  } finally {
    clearTimeout(timer);
    either.removeEventListener('abort', giveUp);
  }
}

function wasRefusal(error: unknown): boolean {
  return error instanceof ProtocolError || (error instanceof SdkHttpError && error.status < 500);
}

function reasonOf(error: unknown): string {
  const status = error instanceof SdkHttpError ? `HTTP ${error.status}: ` : '';
  const cause = error instanceof Error && error.cause ? ` (${messageOf(error.cause)})` : '';
  return oneLine(`${status}${messageOf(error)}${cause}`, LONGEST_REASON).replace(/\.?$/, '.');
}
